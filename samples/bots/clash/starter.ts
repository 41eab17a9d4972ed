// Clash of Bots: each robot attacks its weakest neighbour, and otherwise guards.
declare function readline(): string;

/** view[y][x] is 0 for empty, a friend's HP, or minus an enemy's. The robot is at view[2][2]. */
type View = number[][];

function readView(): View {
  const view: View = [];
  while (view.length < 5) view.push(readline().split(' ').map(Number));
  return view;
}

function decide(view: View): string {
  const neighbours = { UP: view[1][2], RIGHT: view[2][3], DOWN: view[3][2], LEFT: view[2][1] };
  const enemies = Object.entries(neighbours).filter(([, cell]) => cell < 0);
  if (enemies.length === 0) return 'GUARD'; // Also: MOVE UP, SELFDESTRUCTION
  const [name, cell] = enemies.sort(([, a], [, b]) => b - a)[0];
  return `ATTACK ${name} it has ${-cell} HP`; // Text after a command shows in the viewer.
}

for (;;) {
  const views = Array.from({ length: Number(readline()) }, readView);
  console.error(`${views.length} robots`); // Logs go to stderr; stdout is for commands only.
  for (const view of views) console.log(decide(view));
}
