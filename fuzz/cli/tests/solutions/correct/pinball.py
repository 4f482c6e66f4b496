Board = list[list[int]]
Cell = tuple[int, int]

# Directions: up, down, left, right. TURN[block][direction] is the new direction.
DR = (-1, 1, 0, 0)
DC = (0, 0, -1, 1)
TURN = {
    1: (1, 3, 0, 2),
    2: (3, 0, 1, 2),
    3: (2, 0, 3, 1),
    4: (1, 2, 3, 0),
    5: (1, 0, 3, 2),
}


def pair_wormholes(board: Board) -> dict[Cell, Cell]:
    first: dict[int, Cell] = {}
    twin: dict[Cell, Cell] = {}
    for r, row in enumerate(board):
        for c, cell in enumerate(row):
            if cell in first:
                twin[r, c] = first[cell]
                twin[first[cell]] = (r, c)
            elif cell >= 6:
                first[cell] = (r, c)
    return twin


def play(board: Board, twin: dict[Cell, Cell], sr: int, sc: int, d: int) -> int:
    r, c, score = sr, sc, 0
    while True:
        r += DR[d]
        c += DC[d]
        cell = board[r][c]
        if cell == -1 or (r == sr and c == sc):
            return score
        if cell >= 6:
            r, c = twin[r, c]
        elif cell >= 1:
            d = TURN[cell][d]
            score += 1


def main() -> None:
    for t in range(1, int(input()) + 1):
        n = int(input())
        # The wall is a ring of square blocks.
        wall = [5] * (n + 2)
        rows = [[5, *map(int, input().split()), 5] for _ in range(n)]
        board = [wall, *rows, wall]
        twin = pair_wormholes(board)
        best = 0
        for r in range(1, n + 1):
            for c in range(1, n + 1):
                if board[r][c] == 0:
                    for d in range(4):
                        best = max(best, play(board, twin, r, c, d))
        print(f"#{t} {best}")


if __name__ == "__main__":
    main()
