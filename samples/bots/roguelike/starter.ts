// Roguelike: the hero walks to the exit that looks nearest, and fights whatever is in the way.
declare function readline(): string;

const EXIT = 7; // Types 1 to 6 are monsters, and 8 to 11 are potions.

function readRows(count: number): number[][] {
  return Array.from({ length: count }, () => readline().split(' ').map(Number));
}

const maze: string[] = Array.from({ length: 20 }, () => readline()); // maze[y][x] is '.' or '#'.
const [[startScore]] = readRows(1);
console.error(`${maze[0].length} by ${maze.length}, score ${startScore}`); // Logs go to stderr.

for (;;) {
  const [[hp, mp, heroX, heroY]] = readRows(1);
  const damages = readRows(4).map(([, damage]) => damage);
  const entities = readRows(Number(readline())).map(([id, type, x, y, value]) => ({ id, type, x, y, value }));
  const away = ({ x, y }: { x: number; y: number }): number => Math.abs(x - heroX) + Math.abs(y - heroY);
  const [exit] = entities.filter(({ type }) => type === EXIT).sort((a, b) => away(a) - away(b));
  console.error(`${hp} HP, ${mp} MP, damages ${damages.join(' ')}`);
  // Also: ATTACK id x y. Join orders with ';' to send a whole plan.
  console.log(`MOVE ${exit.x} ${exit.y} to the exit`);
}
