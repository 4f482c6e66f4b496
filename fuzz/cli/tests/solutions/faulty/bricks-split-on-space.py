# Fault: rows are cut at single spaces, so one that ends in a space cannot be read.
def hit(cols, x, y):
    p, cols[x][y] = cols[x][y], 0
    for k in range(1, p):
        for a, b in (x + k, y), (x - k, y), (x, y + k), (x, y - k):
            if 0 <= a < len(cols) and 0 <= b < len(cols[a]) and cols[a][b]:
                hit(cols, a, b)


def fewest(cols, shots):
    left = sum(map(len, cols))
    for x in range(len(cols)):
        if shots and left and cols[x]:
            c = [k[:] for k in cols]
            hit(c, x, len(c[x]) - 1)
            left = min(left, fewest([[p for p in k if p] for k in c], shots - 1))
    return left


for t in range(int(input())):
    n, w, h = map(int, input().split(" "))
    rows = [list(map(int, input().split(" "))) for _ in range(h)]
    print(f"#{t + 1}", fewest([[r[x] for r in rows[::-1] if r[x]] for x in range(w)], n))
