// Fault: the ball is never launched straight at a wall.
#include <stdio.h>

// Directions: up, down, left, right. TURN[block][direction] is the new direction.
static const int DR[4] = {-1, 1, 0, 0};
static const int DC[4] = {0, 0, -1, 1};
static const int TURN[6][4] = {{0, 1, 2, 3}, {1, 3, 0, 2}, {3, 0, 1, 2},
                               {2, 0, 3, 1}, {1, 2, 3, 0}, {1, 0, 3, 2}};

static int n, board[100][100];
// A wormhole's twin is the sum of the pair's coordinates less its own.
static int row_sum[11], col_sum[11];

static int inside(int r, int c) {
    return r >= 0 && r < n && c >= 0 && c < n;
}

static int play(int sr, int sc, int d) {
    int r = sr, c = sc, score = 0;
    for (;;) {
        r += DR[d];
        c += DC[d];
        int cell = inside(r, c) ? board[r][c] : 5;
        if (cell == -1 || (r == sr && c == sc)) return score;
        if (cell >= 6) {
            r = row_sum[cell] - r;
            c = col_sum[cell] - c;
        } else if (cell >= 1) {
            d = TURN[cell][d];
            score++;
        }
    }
}

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (int t = 1; t <= cases; t++) {
        if (scanf("%d", &n) != 1) return 1;
        for (int i = 6; i <= 10; i++) row_sum[i] = col_sum[i] = 0;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                if (scanf("%d", &board[r][c]) != 1) return 1;
                if (board[r][c] >= 6) {
                    row_sum[board[r][c]] += r;
                    col_sum[board[r][c]] += c;
                }
            }
        }
        int best = 0;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                if (board[r][c] != 0) continue;
                for (int d = 0; d < 4; d++) {
                    if (!inside(r + DR[d], c + DC[d])) continue;
                    int score = play(r, c, d);
                    if (score > best) best = score;
                }
            }
        }
        printf("#%d %d\n", t, best);
    }
    return 0;
}
