#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

// Directions: up, down, left, right. TURN[block][direction] is the new direction.
const int DR[4] = {-1, 1, 0, 0};
const int DC[4] = {0, 0, -1, 1};
const int TURN[6][4] = {{0, 1, 2, 3}, {1, 3, 0, 2}, {3, 0, 1, 2},
                        {2, 0, 3, 1}, {1, 2, 3, 0}, {1, 0, 3, 2}};

int n;
int board[102][102];
vector<pair<int, int>> holes[11];

int play(int sr, int sc, int d) {
    int r = sr, c = sc, score = 0;
    while (true) {
        r += DR[d];
        c += DC[d];
        int cell = board[r][c];
        if (cell == -1 || (r == sr && c == sc)) return score;
        if (cell >= 6) {
            pair<int, int> twin = holes[cell][holes[cell][0] == make_pair(r, c) ? 1 : 0];
            r = twin.first;
            c = twin.second;
        } else if (cell >= 1) {
            d = TURN[cell][d];
            score++;
        }
    }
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
                    for (int d = 0; d < 4; d++) best = max(best, play(r, c, d));
        cout << '#' << t << ' ' << best << '\n';
    }
}
