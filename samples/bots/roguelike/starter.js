// Roguelike: the hero walks to the exit that looks nearest, and fights whatever is in the way.
const EXIT = 7; // Types 1 to 6 are monsters, and 8 to 11 are potions.

const readNumbers = () => readline().split(' ').map(Number);

const maze = Array.from({ length: 20 }, () => readline()); // maze[y][x] is '.' or '#'.
const startScore = Number(readline());
console.error(`${maze[0].length} by ${maze.length}, score ${startScore}`); // Logs go to stderr.

while (true) {
  const [hp, mp, x, y] = readNumbers();
  const damages = Array.from({ length: 4 }, () => readNumbers()[1]);
  const entities = Array.from({ length: Number(readline()) }, readNumbers); // Each is id, type, x, y, value.
  const distance = (entity) => Math.abs(entity[2] - x) + Math.abs(entity[3] - y);
  const [goal] = entities.filter((entity) => entity[1] === EXIT).sort((a, b) => distance(a) - distance(b));
  console.error(`${hp} HP, ${mp} MP, damages ${damages.join(' ')}`);
  // Also: ATTACK id x y. Join orders with ';' to send a whole plan.
  console.log(`MOVE ${goal[2]} ${goal[3]} to the exit`);
}
