# Clash of Bots: each robot attacks its weakest neighbour, and otherwise guards.
import sys

STEPS = {"UP": (0, -1), "RIGHT": (1, 0), "DOWN": (0, 1), "LEFT": (-1, 0)}


def decide(view):
    """view[y][x] is 0 for empty, a friend's HP, or minus an enemy's. The robot is at view[2][2]."""
    enemies = [(-view[2 + dy][2 + dx], name) for name, (dx, dy) in STEPS.items() if view[2 + dy][2 + dx] < 0]
    if not enemies:
        return "GUARD"  # Also: MOVE UP, SELFDESTRUCTION
    hp, name = min(enemies, key=lambda enemy: enemy[0])
    return f"ATTACK {name} it has {hp} HP"  # Text after a command shows in the viewer.


while True:
    count = int(input())
    views = [[[int(cell) for cell in input().split()] for _ in range(5)] for _ in range(count)]
    print(count, "robots", file=sys.stderr)  # Logs go to stderr; stdout is for commands only.
    for view in views:
        print(decide(view), flush=True)
