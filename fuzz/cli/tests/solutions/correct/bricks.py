# A board is a list of columns, each from top to bottom.
Board = list[list[int]]

STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def shoot(board: Board, col: int) -> Board:
    w, h = len(board), len(board[0])
    cells = [column[:] for column in board]
    hit = [(col, r) for r in range(h) if cells[col][r]][:1]
    while hit:
        c, r = hit.pop()
        power, cells[c][r] = cells[c][r], 0
        for dc, dr in STEPS:
            for k in range(1, power):
                nc, nr = c + dc * k, r + dr * k
                if 0 <= nc < w and 0 <= nr < h and cells[nc][nr]:
                    hit.append((nc, nr))
    return [[0] * column.count(0) + [p for p in column if p] for column in cells]


def search(board: Board, shots: int) -> int:
    best = sum(len(column) - column.count(0) for column in board)
    if shots == 0:
        return best
    for col in range(len(board)):
        if best == 0:
            break
        best = min(best, search(shoot(board, col), shots - 1))
    return best


def main() -> None:
    for t in range(1, int(input()) + 1):
        n, w, h = map(int, input().split())
        rows = [list(map(int, input().split())) for _ in range(h)]
        board = [[row[c] for row in rows] for c in range(w)]
        print(f"#{t} {search(board, n)}")


if __name__ == "__main__":
    main()
