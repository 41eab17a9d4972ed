# Roguelike: the hero walks to the exit that looks nearest, and fights whatever is in the way.
import sys

EXIT = 7  # Types 1 to 6 are monsters, and 8 to 11 are potions.


def read_numbers():
    return [int(word) for word in input().split()]


maze = [input() for _ in range(20)]  # maze[y][x] is "." or "#".
start_score = int(input())

while True:
    hp, mp, x, y = read_numbers()
    damages = [read_numbers()[1] for _ in range(4)]
    entities = [read_numbers() for _ in range(int(input()))]  # Each is id, type, x, y, value.
    exits = [(ex, ey) for _, kind, ex, ey, _ in entities if kind == EXIT]
    goal_x, goal_y = min(exits, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
    print(hp, "HP", file=sys.stderr)  # Logs go to stderr; stdout is for orders only.
    # Also: ATTACK id x y. Join orders with ";" to send a whole plan.
    print(f"MOVE {goal_x} {goal_y} to the exit", flush=True)
