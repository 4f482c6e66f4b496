// Fault: positions are remembered by the heights of their columns.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <queue>
using namespace std;

using Board = array<array<int, 12>, 15>;

struct Brick {
    int r, c, power;
};

const int DR[4] = {-1, 1, 0, 0};
const int DC[4] = {0, 0, -1, 1};
int w, h;
map<long long, int> memo;

void shoot(Board &b, int col) {
    int top = 0;
    while (top < h && b[top][col] == 0) top++;
    if (top == h) return;
    queue<Brick> hit;
    hit.push({top, col, b[top][col]});
    b[top][col] = 0;
    while (!hit.empty()) {
        Brick cur = hit.front();
        hit.pop();
        for (int d = 0; d < 4; d++) {
            for (int k = 1; k < cur.power; k++) {
                int r = cur.r + DR[d] * k, c = cur.c + DC[d] * k;
                if (r < 0 || r >= h || c < 0 || c >= w) break;
                if (b[r][c] == 0) continue;
                hit.push({r, c, b[r][c]});
                b[r][c] = 0;
            }
        }
    }
}

void fall(Board &b) {
    for (int c = 0; c < w; c++) {
        int to = h - 1;
        for (int r = h - 1; r >= 0; r--)
            if (b[r][c] != 0) swap(b[r][c], b[to--][c]);
    }
}

int countBricks(const Board &b) {
    int total = 0;
    for (int r = 0; r < h; r++)
        for (int c = 0; c < w; c++) total += b[r][c] != 0;
    return total;
}

int solve(const Board &b, int shots) {
    int best = countBricks(b);
    if (shots == 0) return best;
    long long key = shots;
    for (int c = 0; c < w; c++) {
        key *= 16;
        for (int r = 0; r < h; r++) key += b[r][c] != 0;
    }
    if (memo.count(key)) return memo[key];
    for (int c = 0; c < w && best > 0; c++) {
        Board next = b;
        shoot(next, c);
        fall(next);
        best = min(best, solve(next, shots - 1));
    }
    return memo[key] = best;
}

int main() {
    int cases;
    cin >> cases;
    for (int t = 1; t <= cases; t++) {
        int n;
        cin >> n >> w >> h;
        Board b{};
        memo.clear();
        for (int r = 0; r < h; r++)
            for (int c = 0; c < w; c++) cin >> b[r][c];
        cout << '#' << t << ' ' << solve(b, n) << '\n';
    }
}
