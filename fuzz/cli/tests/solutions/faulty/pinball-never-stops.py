# Fault: the ball does not stop at its start.
TURN = {1: {(1, 0): (0, 1), (0, -1): (-1, 0)}, 2: {(-1, 0): (0, 1), (0, -1): (1, 0)},
        3: {(-1, 0): (0, -1), (0, 1): (1, 0)}, 4: {(1, 0): (0, -1), (0, 1): (-1, 0)}, 5: {}}


def roll(at, way, home):
    score = 0
    while True:
        at = (at[0] + way[0], at[1] + way[1])
        kind = table.get(at, 5)
        if kind == -1:
            return score
        if kind in TURN:
            score, way = score + 1, TURN[kind].get(way, (-way[0], -way[1]))
        elif kind:
            at = next(p for p in holes if table[p] == kind and p != at)


for t in range(1, int(input()) + 1):
    n = int(input())
    table = {(r, c): int(v) for r in range(n) for c, v in enumerate(input().split())}
    holes = [p for p in table if table[p] > 5]
    scores = [roll(p, way, p) for p in table if table[p] == 0 for way in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    print(f"#{t} {max(scores, default=0)}")
