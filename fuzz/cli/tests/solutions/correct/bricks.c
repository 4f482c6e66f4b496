#include <stdio.h>

typedef struct {
    int cell[15][12];
} Board;

static const int DR[4] = {-1, 1, 0, 0};
static const int DC[4] = {0, 0, -1, 1};
static int w, h;

static void blast(Board *b, int r, int c) {
    int power = b->cell[r][c];
    b->cell[r][c] = 0;
    for (int d = 0; d < 4; d++) {
        for (int k = 1; k < power; k++) {
            int nr = r + DR[d] * k, nc = c + DC[d] * k;
            if (nr < 0 || nr >= h || nc < 0 || nc >= w) break;
            if (b->cell[nr][nc]) blast(b, nr, nc);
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
