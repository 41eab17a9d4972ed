// Clash of Bots written the obvious way from the rules page, sharing no code with the engine.
// It is the baseline of the speed benchmark, and a second opinion in property tests.

type Point = { x: number; y: number };
type Robot = Point & { player: number; hp: number };

const SIZE = 15;
const STEPS = { UP: { x: 0, y: -1 }, RIGHT: { x: 1, y: 0 }, DOWN: { x: 0, y: 1 }, LEFT: { x: -1, y: 0 } };

const point = (x: number, y: number) => ({ x: (x + SIZE) % SIZE, y: (y + SIZE) % SIZE });
const key = ({ x, y }: Point) => `${x},${y}`;
const mirror = ({ x, y }: Point) => point(-x, -y);
const around = ({ x, y }: Point) => [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => point(x + dx, y + dy)));

function xorwow(seed: bigint) {
  const low = Number(BigInt.asIntN(32, seed));
  const high = Number(BigInt.asIntN(32, seed >> 32n));
  let [x, y, z, w, v, counter] = [low, high, 0, 0, ~low, (low << 10) ^ (high >>> 4)];
  const draw = () => {
    const t = x ^ (x >>> 2);
    x = y;
    y = z;
    z = w;
    w = v;
    v = t ^ (t << 1) ^ v ^ (v << 4);
    counter = (counter + 362437) | 0;
    return (v + counter) | 0;
  };
  const below = (n: number): number => {
    if (Number.isInteger(Math.log2(n))) return Math.floor(((draw() >>> 0) / 2 ** 32) * n);
    const r = draw() >>> 1;
    return r - (r % n) + n - 1 >= 2 ** 31 ? below(n) : r % n;
  };
  const shuffle = <T>(items: T[]) => {
    for (let i = items.length - 1; i > 0; i--) {
      const j = below(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
    return items;
  };
  for (let i = 0; i < 64; i++) draw();
  return { below, shuffle };
}

export class PlainClash {
  turn = 0;
  /** A Set and a Map keep their order of insertion, which is what chance draws from. */
  readonly roster = new Set<Robot>();
  private readonly free = new Map<string, Point>();
  private readonly board = new Map<string, Robot>();
  private readonly random;
  private teams: Robot[][] = [];
  private orders = new Map<Robot, { verb: string; target?: Point }>();

  constructor(seed: bigint) {
    this.random = xorwow(seed);
    for (let y = 0; y < SIZE; y++) for (let x = 0; x < SIZE; x++) this.free.set(key({ x, y }), { x, y });
    this.spawnRound();
  }

  /** Each player's robots in the order of its input. */
  begin() {
    this.teams = [0, 1].map((player) =>
      this.random.shuffle([...this.roster].filter((robot) => robot.player === player)),
    );
    return this.teams;
  }

  input(player: number) {
    const offsets = [-2, -1, 0, 1, 2];
    const show = (other?: Robot) => (other ? (other.player === player ? other.hp : -other.hp) : 0);
    const rows = this.teams[player].flatMap(({ x, y }) =>
      offsets.map((dy) => offsets.map((dx) => show(this.board.get(key(point(x + dx, y + dy))))).join(' ')),
    );
    return `${[this.teams[player].length, ...rows].join('\n')}\n`;
  }

  resolve(commands: readonly (readonly string[])[]) {
    const lines = commands.flat();
    this.orders = new Map(
      this.teams.flat().map((robot, index) => {
        const [verb, direction] = lines[index].split(' ');
        const step = STEPS[direction];
        return [robot, { verb, target: step && point(robot.x + step.x, robot.y + step.y) }];
      }),
    );
    this.move();
    this.removeDead();
    for (const robot of this.doing('ATTACK')) this.hit(this.board.get(this.wanted(robot)), 2);
    this.removeDead();
    for (const robot of this.doing('SELFDESTRUCTION')) {
      for (const cell of around(robot)) this.hit(this.board.get(key(cell)), 4);
      robot.hp = 0;
    }
    this.removeDead();
    if (++this.turn % 5 > 0 || this.turn === 100) return;
    this.spawnRound();
    this.spawnRound();
  }

  private doing(verb: string) {
    return [...this.orders.keys()].filter((robot) => this.orders.get(robot)!.verb === verb);
  }

  private wanted(robot: Robot) {
    return key(this.orders.get(robot)!.target!);
  }

  private hit(robot: Robot | undefined, damage: number) {
    if (robot) robot.hp -= this.orders.get(robot)!.verb === 'GUARD' ? Math.floor(damage / 2) : damage;
  }

  private blockedAmong(movers: Robot[]) {
    const claims = new Map<string, number>();
    for (const mover of movers) claims.set(this.wanted(mover), (claims.get(this.wanted(mover)) ?? 0) + 1);
    const blocked = new Set<Robot>();
    const isBlocked = (mover: Robot) => {
      const other = this.board.get(this.wanted(mover));
      if (claims.get(this.wanted(mover))! > 1) return true;
      if (!other) return false;
      return (
        this.orders.get(other)!.verb !== 'MOVE' || blocked.has(other) || this.wanted(other) === key(mover)
      );
    };
    for (let before = -1; before < blocked.size;) {
      before = blocked.size;
      for (const mover of movers) if (isBlocked(mover)) blocked.add(mover);
    }
    return blocked;
  }

  private move() {
    const movers = this.doing('MOVE');
    const blocked = this.blockedAmong(movers);
    const left: Point[] = [];
    for (const mover of movers) {
      if (blocked.has(mover)) {
        this.hit(mover, 1);
        this.hit(this.board.get(this.wanted(mover)), 1);
        continue;
      }
      left.push(point(mover.x, mover.y));
      if (this.board.get(key(mover)) === mover) this.board.delete(key(mover));
      this.roster.delete(mover);
      this.place(Object.assign(mover, this.orders.get(mover)!.target));
    }
    for (const cell of left) if (!this.board.has(key(cell))) this.free.set(key(cell), cell);
  }

  private place(robot: Robot) {
    this.roster.add(robot);
    this.board.set(key(robot), robot);
    this.free.delete(key(robot));
  }

  private removeDead() {
    for (const robot of this.roster) {
      if (robot.hp > 0) continue;
      this.roster.delete(robot);
      this.orders.delete(robot);
      this.board.delete(key(robot));
      this.free.set(key(robot), point(robot.x, robot.y));
    }
  }

  private spawnRound() {
    const cells = [...this.free.values()].filter(({ x, y }) => x > 0 || y > 0);
    for (let attempt = 0; attempt < 15 && cells.length >= 4; attempt++) {
      const a = cells[this.random.below(cells.length)];
      const [b] = this.random.shuffle(around(a));
      const spots = [a, mirror(b), mirror(a), b];
      const keys = new Set(spots.map(key));
      if (keys.size < 4 || keys.has('0,0') || ![...keys].every((each) => this.free.has(each))) continue;
      return spots.forEach(({ x, y }, index) => this.place({ x, y, player: index < 2 ? 0 : 1, hp: 10 }));
    }
  }
}
