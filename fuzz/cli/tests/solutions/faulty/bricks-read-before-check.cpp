// Fault: a cell is read before its range check; only a sanitizer shows it.
#include <algorithm>
#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

struct Brick {
    int r, c, power;
};

const int DR[4] = {-1, 1, 0, 0};
const int DC[4] = {0, 0, -1, 1};
int w, h;
int board[15][12];

void shoot(int col) {
    int top = 0;
    while (top < h && board[top][col] == 0) top++;
    if (top == h) return;
    queue<Brick> hit;
    hit.push({top, col, board[top][col]});
    board[top][col] = 0;
    while (!hit.empty()) {
        Brick cur = hit.front();
        hit.pop();
        for (int d = 0; d < 4; d++) {
            for (int k = 1; k < cur.power; k++) {
                int r = cur.r + DR[d] * k, c = cur.c + DC[d] * k;
                int power = board[r][c];
                if (r < 0 || r >= h || c < 0 || c >= w) break;
                if (power == 0) continue;
                hit.push({r, c, power});
                board[r][c] = 0;
            }
        }
    }
}

void fall() {
    for (int c = 0; c < w; c++) {
        int to = h - 1;
        for (int r = h - 1; r >= 0; r--)
            if (board[r][c] != 0) swap(board[r][c], board[to--][c]);
    }
}

int countBricks() {
    int total = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) total += board[r][c] != 0;
    return total;
}

int solve(int shots) {
    int best = countBricks();
    if (shots == 0) return best;
    int saved[15][12];
    memcpy(saved, board, sizeof board);
    for (int c = 0; c < w && best > 0; c++) {
        shoot(c);
        fall();
        best = min(best, solve(shots - 1));
        memcpy(board, saved, sizeof board);
    }
    return best;
}

int main() {
    int cases;
    cin >> cases;
    for (int t = 1; t <= cases; t++) {
        int n;
        cin >> n >> w >> h;
        for (int r = 0; r < h; r++)
            for (int c = 0; c < w; c++) cin >> board[r][c];
        cout << '#' << t << ' ' << solve(n) << '\n';
    }
}
