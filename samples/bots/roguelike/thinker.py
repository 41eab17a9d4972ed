# A Roguelike bot that shows its thinking. Its simulator has one deliberate fault, which its own flags point to.
import heapq
import math
import sys

MONSTERS = {1: (1.0, 3), 2: (1.5, 6), 3: (2.9, 3), 4: (2.0, 2), 5: (2.0, 7), 6: (2.5, 10)}  # Range, damage.
EXIT, HEALTH_POTION = 7, 8


def log(*words):
    print(" ".join(map(str, words)), file=sys.stderr)


def read_numbers():
    return [int(word) for word in input().split()]


def distance(a, b):
    return math.hypot(a[0] - b[0], a[1] - b[1])


def beside(cell):
    x, y = cell
    return [near for near in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)] if near in floor]


def damage_at(cell, monsters):
    return sum(hit for at, (reach, hit, _) in monsters.items() if distance(at, cell) <= reach)


def costs_to_exit(exits, monsters):
    """For each cell, the turns and the HP that it takes to step on it and go on to an exit."""
    costs, queue = {}, [(0, cell) for cell in exits]
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell not in costs:
            costs[cell] = cost + 1 + damage_at(cell, monsters) + (monsters[cell][2] if cell in monsters else 0)
            for near in beside(cell):
                heapq.heappush(queue, (costs[cell], near))
    return costs


floor = {(x, y) for y in range(20) for x, mark in enumerate(input()) if mark == "."}
input()
expected_hp = None

while True:
    hp, _, x, y = read_numbers()
    sword = [read_numbers()[1] for _ in range(4)][0]
    entities = [read_numbers() for _ in range(int(input()))]
    if expected_hp not in (None, hp):
        log("@flag", f"expected {expected_hp} HP, but has {hp}")

    monsters = {(ex, ey): (*MONSTERS[kind], life) for _, kind, ex, ey, life in entities if kind in MONSTERS}
    exits = [(ex, ey) for _, kind, ex, ey, _ in entities if kind == EXIT]
    costs = costs_to_exit(exits, monsters)
    commands = {to: f"{'ATTACK 0' if to in monsters else 'MOVE'} {to[0]} {to[1]}" for to in beside((x, y))}
    for to, command in commands.items():
        log("@option", -costs[to], command)

    route = [(x, y), min(commands, key=costs.get)]
    while route[-1] not in exits:
        route.append(min(beside(route[-1]), key=costs.get))
    log("@layer cost")
    log("\n".join(f"@heat {cx} {cy} {cost}" for (cx, cy), cost in costs.items()))
    log("@layer ranges")
    for (mx, my), (reach, _, _) in monsters.items():
        log("@circle", mx, my, reach, "red")
    log("@layer route")
    log("@path", *(number for cell in route for number in cell), "white")

    # Simulate the turn, to compare with the next input.
    to = route[1]
    here = (x, y) if to in monsters else to
    if to in monsters and monsters[to][2] <= sword:
        del monsters[to]
    healed = sum(amount for _, kind, ex, ey, amount in entities if kind == HEALTH_POTION and (ex, ey) == here)
    expected_hp = hp - damage_at(here, monsters) + healed
    print(commands[to], flush=True)
