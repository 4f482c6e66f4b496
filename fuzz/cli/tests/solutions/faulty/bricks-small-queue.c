// Fault: the blast queue holds 20 bricks; later ones are destroyed but do not explode.
#include <stdio.h>

#define QUEUE_SIZE 20

typedef struct {
    int cell[15][12];
} Board;

typedef struct {
    int r, c, power;
} Brick;

static const int DR[4] = {-1, 1, 0, 0};
static const int DC[4] = {0, 0, -1, 1};
static int w, h;

static void blast(Board *b, int r, int c) {
    Brick queue[QUEUE_SIZE];
    int head = 0, tail = 0;
    queue[tail++] = (Brick){r, c, b->cell[r][c]};
    b->cell[r][c] = 0;
    while (head < tail) {
        Brick cur = queue[head++];
        for (int d = 0; d < 4; d++) {
            for (int k = 1; k < cur.power; k++) {
                int nr = cur.r + DR[d] * k, nc = cur.c + DC[d] * k;
                if (nr < 0 || nr >= h || nc < 0 || nc >= w) break;
                int power = b->cell[nr][nc];
                b->cell[nr][nc] = 0;
                if (power > 1 && tail < QUEUE_SIZE) queue[tail++] = (Brick){nr, nc, power};
            }
        }
    }
}

static void fall(Board *b) {
    for (int c = 0; c < w; c++) {
        int to = h - 1;
        for (int r = h - 1; r >= 0; r--) {
            int power = b->cell[r][c];
            b->cell[r][c] = 0;
            if (power) b->cell[to--][c] = power;
        }
    }
}

static int search(const Board *b, int shots) {
    int best = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) best += b->cell[r][c] != 0;
    if (shots == 0) return best;
    for (int c = 0; c < w && best > 0; c++) {
        Board next = *b;
        int r = 0;
        while (r < h && next.cell[r][c] == 0) r++;
        if (r < h) blast(&next, r, c);
        fall(&next);
        int left = search(&next, shots - 1);
        if (left < best) best = left;
    }
    return best;
}

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    for (int t = 1; t <= cases; t++) {
        int n;
        Board b = {{{0}}};
        if (scanf("%d %d %d", &n, &w, &h) != 3) return 1;
        for (int r = 0; r < h; r++)
            for (int c = 0; c < w; c++)
                if (scanf("%d", &b.cell[r][c]) != 1) return 1;
        printf("#%d %d\n", t, search(&b, n));
    }
    return 0;
}
