"""A brick breaking solution with one mistake."""

from __future__ import annotations


def blast(columns: list[list[int]], x: int, y: int) -> None:
    power, columns[x][y] = columns[x][y], 0
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        for step in range(1, power):
            nx, ny = x + dx * step, y + dy * step
            if not (0 <= nx < len(columns) and 0 <= ny < len(columns[nx])):
                break
            blast(columns, nx, ny)


def best(columns: list[list[int]], shots: int) -> int:
    results = [sum(map(len, columns))]
    for x, column in enumerate(columns):
        if shots and column:
            after = [bricks[:] for bricks in columns]
            blast(after, x, len(column) - 1)
            results.append(best([[p for p in bricks if p] for bricks in after], shots - 1))
    return min(results)


for case in range(1, int(input()) + 1):
    n, w, h = map(int, input().split())
    rows = [list(map(int, input().split())) for _ in range(h)]
    print(f"#{case}", best([[row[x] for row in rows[::-1] if row[x]] for x in range(w)], n))
