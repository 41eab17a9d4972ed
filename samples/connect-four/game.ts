// Connect Four: players move in turn, answer without owning a unit, and may not play a full column.
import {
  type Analyst,
  type Board,
  defineGame,
  type EventOf,
  InputError,
  type Unit,
  Random,
  registerScene,
} from 'botreel';

const [COLUMNS, ROWS] = [7, 6];
const RULES = { turns: COLUMNS * ROWS, firstAnswerMs: 1000, answerMs: 100 };
const EVENTS = { drop: { unit: 'unit', player: 'int', x: 'int', y: 'int' } } as const;
const CENTRE_FIRST = [3, 2, 4, 1, 5, 0, 6];
const DIRECTIONS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: 1, y: 1 },
  { x: 1, y: -1 },
];

type Grid = Board;
type Drop = EventOf<typeof EVENTS>;
type Cell = { x: number; y: number };
/** What a bot sees, top row first: `.` is empty, `X` its own disc and `O` the other's. */
type Rows = string[];

function rowsFor({ units }: Grid, player: number): Rows {
  const rows = Array.from({ length: ROWS }, () => Array<string>(COLUMNS).fill('.'));
  for (const disc of units) rows[disc.y]![disc.x] = disc.player === player ? 'X' : 'O';
  return rows.map((row) => row.join(''));
}

/** Where a disc comes to rest, or -1 in a full column. */
function landing(rows: Rows, x: number): number {
  return rows.findLastIndex((row) => row[x] === '.');
}

/** The longest line that a mark on this cell is part of. */
function lineThrough(rows: Rows, { x, y }: Cell, mark: string): Cell[] {
  const lines = DIRECTIONS.map((step) => {
    const at = (distance: number): Cell => ({ x: x + step.x * distance, y: y + step.y * distance });
    const holds = (distance: number): boolean => rows[at(distance).y]?.[at(distance).x] === mark;
    const line = [at(0)];
    for (let distance = 1; holds(distance); distance++) line.push(at(distance));
    for (let distance = -1; holds(distance); distance--) line.unshift(at(distance));
    return line;
  });
  return lines.reduce((longest, line) => (line.length > longest.length ? line : longest));
}

/** The four or more that the last disc completed, if it did. */
function winningLine(board: Grid): Cell[] | undefined {
  const last = board.units.at(-1);
  const line = last && lineThrough(rowsFor(board, last.player!), last, 'X');
  return line && line.length >= 4 ? line : undefined;
}

function stats(board: Grid, player: number): Record<string, number> {
  const rows = rowsFor(board, player);
  const own = board.units.filter((disc) => disc.player === player);
  return { line: Math.max(0, ...own.map((disc) => lineThrough(rows, disc, 'X').length)), discs: own.length };
}

/** What a column is worth to `mark`, looking `depth` moves ahead. A sooner win is worth more. */
function worth(rows: Rows, x: number, mark: string, depth: number): number {
  const y = landing(rows, x);
  if (lineThrough(rows, { x, y }, mark).length >= 4) return depth;
  const next = rows.with(y, rows[y]!.slice(0, x) + mark + rows[y]!.slice(x + 1));
  const replies = depth > 1 ? CENTRE_FIRST.filter((reply) => landing(next, reply) >= 0) : [];
  const worths = replies.map((reply) => worth(next, reply, mark === 'X' ? 'O' : 'X', depth - 1));
  return worths.length > 0 ? -Math.max(...worths) : 0;
}

/** Of the best columns, it takes one of the `choice` nearest to the centre. */
function searcher(depth: number, choice: number, seed: number): (rows: Rows) => string[] {
  const random = new Random(seed);
  return (rows) => {
    const open = CENTRE_FIRST.filter((x) => landing(rows, x) >= 0);
    const worths = open.map((x) => (depth > 0 ? worth(rows, x, 'X', depth) : 0));
    const best = open.filter((_, index) => worths[index] === Math.max(...worths));
    return [String(random.pick(best.slice(0, choice)))];
  };
}

/** By `worth` at depth 4: what a column leads to, and what that is worth in points. */
const PROSPECTS: Record<number, { points: number; words: string }> = {
  4: { points: 100, words: 'wins at once' },
  2: { points: 40, words: 'wins in two moves' },
  0: { points: 0, words: 'keeps the game open' },
  [-1]: { points: -40, words: 'loses in two moves' },
  [-3]: { points: -100, words: 'lets the other player win at once' },
};

function prospects(board: Grid, player: number): Map<string, (typeof PROSPECTS)[number]> {
  const rows = rowsFor(board, player);
  const open = CENTRE_FIRST.filter((x) => landing(rows, x) >= 0);
  return new Map(open.map((x) => [String(x), PROSPECTS[worth(rows, x, 'X', 4)]!]));
}

function habitOf(board: Grid, player: number, better: number): string {
  const rows = rowsFor(board, player);
  const wins = (mark: string): boolean => worth(rows, better, mark, 1) > 0;
  if (wins('X')) return 'Misses a win';
  if (wins('O')) return 'Misses a block';
  return worth(rows, better, 'X', 4) > 0 ? 'Misses a double threat' : 'Gives the other player a forced win';
}

const analyst: Analyst<Grid> = {
  weigh: ({ board, player }) =>
    [...prospects(board, player)].map(([command, { points }]) => ({ command, value: points })),
  explain({ board, player, command }, better) {
    const all = prospects(board, player);
    const x = Number(better);
    return {
      text: `Column ${command} ${all.get(command)!.words}; column ${better} ${all.get(better)!.words}.`,
      habit: habitOf(board, player, x),
      drawings: [{ kind: 'cell', at: { x, y: landing(rowsFor(board, player), x) } }],
    };
  },
  chance(board) {
    const player = board.units.length % 2;
    const best = Math.max(-100, ...[...prospects(board, player).values()].map(({ points }) => points));
    return 0.5 + (player === 0 ? 0.45 : -0.45) * Math.sign(best);
  },
};

function readRows(text: string): Grid {
  const rows = text.trim().toUpperCase().split(/\s+/);
  if (rows.length !== ROWS || !rows.every((row) => /^[.XO]{7}$/.test(row)))
    throw new InputError('The board is 6 rows of 7 marks: X for player 0, O for player 1, or a dot.');
  const discs = rows.flatMap((row, y) =>
    row.split('').flatMap((mark, x) => (mark === '.' ? [] : { player: Number(mark === 'O'), x, y })),
  );
  return { width: COLUMNS, height: ROWS, units: discs.map((disc, id) => ({ id, ...disc })) };
}

const SEED = { seed: { default: 1, min: 0, max: 1_000_000 } };

export const connectFour = defineGame<typeof RULES, Grid, Drop, Rows>({
  id: 'connect-four',
  title: 'Connect Four',
  revision: 1,
  players: 2,
  rules: RULES,
  commands: ['0', '1', '2', '3', '4', '5', '6'],

  phases: ['drop'],
  events: EVENTS,
  apply: ({ units }, { unit, player, x, y }) => units.push({ id: unit, player, x, y }),
  describe: ({ x, y }) => `A disc drops into column ${x}, and lands on row ${y}`,
  nameUnit: ({ id }) => `disc ${id}`,
  drawText: (board) => `${rowsFor(board, 0).join('\n')}\nX is player 0, and O is player 1.`,
  stats,

  firstBoard: () => ({ width: COLUMNS, height: ROWS, units: [] }),
  toMove: ({ units }) => units.length % 2,
  checkCommand(board, { command }) {
    if (landing(rowsFor(board, 0), Number(command)) < 0) throw new InputError(`Column ${command} is full.`);
  },
  playTurn(board, orders, emit) {
    for (const { player, command } of orders) {
      const x = Number(command);
      emit({ type: 'drop', phase: 0, unit: board.units.length, player, x, y: landing(rowsFor(board, 0), x) });
    }
  },
  isOver: (board) => board.units.length === COLUMNS * ROWS || winningLine(board) !== undefined,
  outcomes: { four: 'Four in a row', draw: 'No four in a row', disqualification: 'Disqualification' },
  judge(board, failures) {
    const failed = failures.findIndex(Boolean);
    const winner = failed >= 0 ? 1 - failed : winningLine(board) ? board.units.at(-1)!.player : null;
    return {
      winner,
      outcome: failed >= 0 ? 'disqualification' : winner === null ? 'draw' : 'four',
      scores: [Number(winner === 0), Number(winner === 1)],
      stats: [stats(board, 0), stats(board, 1)],
    };
  },

  review: {
    currency: 'points',
    grades: { inaccuracy: 10, mistake: 30, blunder: 60 },
    analyse: () => analyst,
  },
  diagram: { write: (board) => rowsFor(board, 0).join('\n'), read: (text) => ({ board: readRows(text) }) },

  view: rowsFor,
  protocol: {
    linePer: 'player',
    writeInput: (rows) => `${rows.join('\n')}\n`,
    readInput: (nextLine) => Array.from({ length: ROWS }, nextLine),
    readLine(line) {
      const [, command, message] = /^\s*([0-6])(?:\s+(.*))?$/.exec(line) ?? [];
      if (!command) throw new InputError('Answer with a column from 0 to 6.');
      return [{ command, message }];
    },
  },
  bots: {
    random: { summary: 'Any open column.', options: SEED, create: ({ seed }) => searcher(0, 7, seed!) },
    greedy: { summary: 'Wins or blocks.', options: SEED, create: ({ seed }) => searcher(2, 4, seed!) },
    planner: { summary: 'Looks 4 moves ahead.', options: SEED, create: ({ seed }) => searcher(4, 2, seed!) },
  },
});

function paintDisc(context: CanvasRenderingContext2D, color: string): void {
  for (const [radius, style] of [
    [0.45, color],
    [0.31, '#00000030'],
    [0.27, color],
  ] as const) {
    context.beginPath();
    context.arc(0, 0, radius, 0, 2 * Math.PI);
    context.fillStyle = style;
    context.fill();
  }
}

/** A blue sheet with a hole for each cell, behind which the discs fall. */
function paintRack(context: CanvasRenderingContext2D): void {
  const gloss = context.createLinearGradient(0, 0, 0, ROWS);
  gloss.addColorStop(0, '#2f6df0');
  gloss.addColorStop(1, '#1a43ad');
  context.roundRect(-0.7, -0.7, COLUMNS + 0.4, ROWS + 0.4, 0.35);
  for (let cell = 0; cell < COLUMNS * ROWS; cell++) {
    const [x, y] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
    context.moveTo(x + 0.41, y);
    context.arc(x, y, 0.41, 0, 2 * Math.PI);
  }
  Object.assign(context, { fillStyle: gloss, strokeStyle: '#12307f', lineWidth: 0.05 });
  context.fill('evenodd');
  context.stroke();
}

registerScene<typeof RULES, Grid, Drop>(connectFour.id, {
  turnSeconds: 0.7,
  colors: ['#ffd02e', '#f2483f'],
  margin: 0.75,
  paintAvatar: (context, _, color) => paintDisc(context, color),
  drawTurn(kit) {
    const { labels } = kit.layers;
    const addDisc = (disc: Unit): ReturnType<typeof kit.figure> => {
      const color = kit.colors[disc.player!]!;
      const figure = kit.figure(disc);
      figure.addChild(kit.sprite(color, (context) => paintDisc(context, color)));
      return figure;
    };
    kit.board.units.forEach(addDisc);
    for (const { unit, player, x, y } of kit.events) {
      const disc = addDisc({ id: unit, player, x, y });
      kit.during([0, 0.5 + y / 15], (fallen) => (disc.y = -1 + (y + 1) * fallen), 'bounce.out');
    }

    labels.addChild(kit.sprite('rack', paintRack, { x: -0.75, y: -0.75, width: 7.5, height: 6.5 }));
    for (let x = 0; x < COLUMNS; x++)
      labels.addChild(kit.place(kit.number(x, { size: 0.22, color: '#7f8db0' }), { x, y: -0.98 }));
    for (const { x, y } of winningLine(kit.board) ?? [])
      labels.addChild(new kit.pixi.Graphics().circle(x, y, 0.41).stroke({ color: '#ffffff', width: 0.09 }));
  },
});
