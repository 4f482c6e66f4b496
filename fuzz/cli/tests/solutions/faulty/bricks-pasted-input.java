// Fault: it reads a board that is pasted into the source.
import java.io.*;
import java.util.*;

public class PastedInput {
    static int w, h;

    static void hit(int[][] b, int r, int c) {
        int p = b[r][c];
        b[r][c] = 0;
        for (int k = 1 - p; k < p; k++) {
            if (r + k >= 0 && r + k < h) hit(b, r + k, c);
            if (c + k >= 0 && c + k < w) hit(b, r, c + k);
        }
    }

    static int fewest(int[][] b, int shots) {
        int left = 0;
        for (int[] row : b) for (int p : row) if (p > 0) left++;
        for (int c = 0; c < w && shots > 0 && left > 0; c++) {
            int r = 0;
            while (r < h && b[r][c] == 0) r++;
            if (r == h) continue;
            int[][] x = new int[h][], y = new int[h][w];
            for (int i = 0; i < h; i++) x[i] = b[i].clone();
            hit(x, r, c);
            for (int j = 0; j < w; j++)
                for (int i = h - 1, to = h - 1; i >= 0; i--) if (x[i][j] > 0) y[to--][j] = x[i][j];
            left = Math.min(left, fewest(y, shots - 1));
        }
        return left;
    }

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner("1\n1 2 2\n1 0\n1 1\n");
        for (int t = 1, all = in.nextInt(); t <= all; t++) {
            int n = in.nextInt();
            w = in.nextInt();
            h = in.nextInt();
            int[][] b = new int[h][w];
            for (int[] row : b) for (int c = 0; c < w; c++) row[c] = in.nextInt();
            System.out.println("#" + t + " " + fewest(b, n));
        }
    }
}
