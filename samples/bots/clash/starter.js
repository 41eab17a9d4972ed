// Clash of Bots: each robot attacks its weakest neighbour, and otherwise guards.
const STEPS = { UP: [0, -1], RIGHT: [1, 0], DOWN: [0, 1], LEFT: [-1, 0] };

// view[y][x] is 0 for empty, a friend's HP, or minus an enemy's. The robot is at view[2][2].
function decide(view) {
  const [target] = Object.entries(STEPS)
    .map(([name, [dx, dy]]) => ({ name, hp: -view[2 + dy][2 + dx] }))
    .filter(({ hp }) => hp > 0)
    .sort((a, b) => a.hp - b.hp);
  if (!target) return 'GUARD'; // Also: MOVE UP, SELFDESTRUCTION
  return `ATTACK ${target.name} it has ${target.hp} HP`; // Text after a command shows in the viewer.
}

while (true) {
  const count = Number(readline());
  console.error(`${count} robots`); // Logs go to stderr; stdout is for commands only.
  for (let robot = 0; robot < count; robot++) {
    const view = Array.from({ length: 5 }, () => readline().split(' ').map(Number));
    console.log(decide(view));
  }
}
