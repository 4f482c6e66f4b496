// A solution that answers 0 to everything.
#include <stdio.h>

int main(void) {
    int cases;
    scanf("%d", &cases);
    for (int t = 1; t <= cases; t++) printf("#%d 0\n", t);
}
