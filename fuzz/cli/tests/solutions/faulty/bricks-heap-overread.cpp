// Fault: one read past a heap array, which only a sanitizer shows.
#include <algorithm>
#include <cstdio>
#include <vector>
using Cols = std::vector<std::vector<int>>;
void hit(Cols& c, int x, int y) {
    if (x < 0 || x >= (int)c.size() || y < 0 || y >= (int)c[x].size()) return;
    int p = c[x][y];
    c[x][y] = 0;
    for (int k = 1 - p; k < p; k++) hit(c, x + k, y), hit(c, x, y + k);
}
int fewest(const Cols& c, int shots) {
    int left = 0;
    for (auto& k : c) left += k.size();
    for (size_t x = 0; x < c.size() && shots && left; x++) {
        if (c[x].empty()) continue;
        Cols d = c;
        hit(d, x, d[x].size() - 1);
        for (auto& k : d) k.erase(std::remove(k.begin(), k.end(), 0), k.end());
        left = std::min(left, fewest(d, shots - 1));
    }
    return left;
}
int main() {
    int all, n, w, h, p;
    scanf("%d", &all);
    for (int t = 1; t <= all; t++) {
        scanf("%d %d %d", &n, &w, &h);
        Cols c(w);
        int* spare = new int[w]();
        volatile int past = spare[w];
        (void)past;
        for (int i = 0; i < w * h; i++)
            if (scanf("%d", &p) == 1 && p) c[i % w].insert(c[i % w].begin(), p);
        printf("#%d %d\n", t, fewest(c, n));
    }
}
