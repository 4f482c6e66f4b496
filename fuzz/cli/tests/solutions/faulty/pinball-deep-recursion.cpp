// Fault: one call per step, so a long path overflows a 1 MB stack.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

// Directions: up, down, left, right. TURN[block][direction] is the new direction.
const int TURN[6][4] = {{0, 1, 2, 3}, {1, 3, 0, 2}, {3, 0, 1, 2},
                        {2, 0, 3, 1}, {1, 2, 3, 0}, {1, 0, 3, 2}};

int n;
int board[102][102];
vector<pair<int, int>> holes[11];

struct Ball {
    int startR, startC, r, c, d, score;
};

// Passing a local by reference keeps the optimizer from turning the calls into a loop.
int roll(const Ball &from) {
    int dr[4] = {-1, 1, 0, 0};
    int dc[4] = {0, 0, -1, 1};
    Ball ball = from;
    ball.r += dr[ball.d];
    ball.c += dc[ball.d];
    int cell = board[ball.r][ball.c];
    if (cell == -1 || (ball.r == ball.startR && ball.c == ball.startC)) return ball.score;
    if (cell >= 6) {
        pair<int, int> twin = holes[cell][holes[cell][0] == make_pair(ball.r, ball.c) ? 1 : 0];
        ball.r = twin.first;
        ball.c = twin.second;
    } else if (cell >= 1) {
        ball.d = TURN[cell][ball.d];
        ball.score++;
    }
    return roll(ball);
}

int main() {
    int cases;
    cin >> cases;
    for (int t = 1; t <= cases; t++) {
        cin >> n;
        for (auto &ends : holes) ends.clear();
        // The wall is a ring of square blocks.
        for (int i = 0; i <= n + 1; i++)
            board[0][i] = board[n + 1][i] = board[i][0] = board[i][n + 1] = 5;
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= n; c++) {
                cin >> board[r][c];
                if (board[r][c] >= 6) holes[board[r][c]].push_back({r, c});
            }
        }
        int best = 0;
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++)
                if (board[r][c] == 0)
                    for (int d = 0; d < 4; d++) best = max(best, roll({r, c, r, c, d, 0}));
        cout << '#' << t << ' ' << best << '\n';
    }
}
