import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.StringTokenizer;

public class Solution {
    // Directions: up, down, left, right. TURN[block - 1][direction] is the new direction.
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, -1, 1};
    static final int[][] TURN = {
        {1, 3, 0, 2}, {3, 0, 1, 2}, {2, 0, 3, 1}, {1, 2, 3, 0}, {1, 0, 3, 2}
    };
    static int[][] board;
    // A wormhole's twin is the sum of the pair's coordinates less its own.
    static int[] rowSum, colSum;

    static int play(int sr, int sc, int d) {
        int r = sr, c = sc, score = 0;
        while (true) {
            r += DR[d];
            c += DC[d];
            int cell = board[r][c];
            if (cell == -1 || (r == sr && c == sc)) return score;
            if (cell >= 6) {
                r = rowSum[cell] - r;
                c = colSum[cell] - c;
            } else if (cell >= 1) {
                d = TURN[cell - 1][d];
                score++;
            }
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int cases = Integer.parseInt(in.readLine().trim());
        for (int t = 1; t <= cases; t++) {
            int n = Integer.parseInt(in.readLine().trim());
            // The wall is a ring of square blocks.
            board = new int[n + 2][n + 2];
            for (int[] row : board) Arrays.fill(row, 5);
            rowSum = new int[11];
            colSum = new int[11];
            for (int r = 1; r <= n; r++) {
                StringTokenizer line = new StringTokenizer(in.readLine());
                for (int c = 1; c <= n; c++) {
                    int cell = Integer.parseInt(line.nextToken());
                    board[r][c] = cell;
                    if (cell >= 6) {
                        rowSum[cell] += r;
                        colSum[cell] += c;
                    }
                }
            }
            int best = 0;
            for (int r = 1; r <= n; r++) {
                for (int c = 1; c <= n; c++) {
                    if (board[r][c] != 0) continue;
                    for (int d = 0; d < 4; d++) best = Math.max(best, play(r, c, d));
                }
            }
            System.out.println("#" + t + " " + best);
        }
    }
}
