// Fault: the minimum is updated only after a hit, so never on a board with no bricks.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Solution {
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, -1, 1};
    static int w, h, best;

    static void blast(int[][] board, int r, int c) {
        int power = board[r][c];
        board[r][c] = 0;
        for (int d = 0; d < 4; d++) {
            for (int k = 1; k < power; k++) {
                int nr = r + DR[d] * k, nc = c + DC[d] * k;
                if (nr < 0 || nr >= h || nc < 0 || nc >= w) break;
                if (board[nr][nc] != 0) blast(board, nr, nc);
            }
        }
    }

    static void fall(int[][] board) {
        for (int c = 0; c < w; c++) {
            int to = h - 1;
            for (int r = h - 1; r >= 0; r--) {
                int power = board[r][c];
                board[r][c] = 0;
                if (power != 0) board[to--][c] = power;
            }
        }
    }

    static int count(int[][] board) {
        int total = 0;
        for (int[] row : board) {
            for (int power : row) {
                if (power != 0) total++;
            }
        }
        return total;
    }

    static void search(int[][] board, int shots) {
        if (shots == 0) return;
        for (int c = 0; c < w && best > 0; c++) {
            int top = 0;
            while (top < h && board[top][c] == 0) top++;
            int[][] next = new int[h][];
            for (int r = 0; r < h; r++) next[r] = board[r].clone();
            if (top < h) {
                blast(next, top, c);
                best = Math.min(best, count(next));
            }
            fall(next);
            search(next, shots - 1);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int cases = Integer.parseInt(in.readLine().trim());
        for (int t = 1; t <= cases; t++) {
            StringTokenizer line = new StringTokenizer(in.readLine());
            int n = Integer.parseInt(line.nextToken());
            w = Integer.parseInt(line.nextToken());
            h = Integer.parseInt(line.nextToken());
            int[][] board = new int[h][w];
            for (int r = 0; r < h; r++) {
                line = new StringTokenizer(in.readLine());
                for (int c = 0; c < w; c++) board[r][c] = Integer.parseInt(line.nextToken());
            }
            best = Integer.MAX_VALUE;
            search(board, n);
            System.out.println("#" + t + " " + best);
        }
    }
}
