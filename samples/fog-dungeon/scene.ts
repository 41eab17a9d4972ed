// The look of Fog Dungeon. It hides nothing itself: from the hero's point of view, the kit holds only what the hero knows.
import type { Scene, SceneKit } from 'botreel';
import * as art from './art.ts';
import {
  type Cell,
  cellsOf,
  type Dungeon,
  type DungeonEvent,
  HERO,
  isAt,
  isFloor,
  litCells,
  MONSTERS,
  neighbours,
  type RULES,
  type Thing,
} from './rules.ts';

type Kit = SceneKit<typeof RULES, Dungeon, DungeonEvent>;
type Figure = ReturnType<Kit['figure']>;

const COLORS = { danger: '#ff4d4d', fire: '#ff9432', torch: '#ffb347', steel: '#bfe2ff', gain: '#7dffb0' };
const MIST = { dark: { color: '#5b66b8', opacity: 0.5 }, light: { color: '#e4e8ff', opacity: 0.55 } };
/** How far through its phase a blow lands. */
const IMPACT = 0.55;

function between(from: Cell, to: Cell, share: number): Cell {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The same for a cell on every turn, from 0 to 10. */
function variantOf({ x, y }: Cell): number {
  return (x * x * 7 + y * y * 13 + x * y * 5 + x) % 11;
}

function drawMaze(kit: Kit, after: Dungeon): void {
  const { layers, bounds, theme } = kit;
  const palette = art.PALETTES[theme];
  layers.floor.addChild(
    new kit.pixi.Graphics().rect(bounds.x, bounds.y, bounds.width, bounds.height).fill(palette.rock),
  );
  for (const cell of cellsOf(after.maze)) {
    // What the torch finds on this turn lies ready under the fog.
    const { maze } = kit.board.maze[cell.y]![cell.x] === '?' ? after : kit.board;
    const add = (key: string, paint: (context: CanvasRenderingContext2D) => void): unknown =>
      layers.floor.addChild(kit.place(kit.sprite(key, paint, 1.04), cell));
    const [variant, isShaded] = [variantOf(cell), maze[cell.y - 1]?.[cell.x] === '#'];
    const sides = neighbours(cell).map((next) => isFloor(maze, next));
    if (isFloor(maze, cell))
      add(`slab ${variant} ${isShaded}`, (context) => art.paintSlab(context, palette, variant, isShaded));
    else if (sides.includes(true))
      add(`wall ${sides.join()}`, (context) => art.paintWall(context, palette, sides));
  }
}

/** Each cell is as bright as it is near the torch, and the light moves with the hero's step. */
function drawTorchlight(kit: Kit, after: Dungeon): void {
  const { torch } = kit.recording.header.rules;
  const lights = [kit.board, after].map(({ units: [hero] }) => {
    const brightness = (cell: Cell): number =>
      1 - Math.hypot(cell.x - hero!.x, cell.y - hero!.y) / (torch + 2);
    return new Map(
      litCells(after.maze, hero!, torch).map((cell) => [`${cell.x} ${cell.y}`, brightness(cell)]),
    );
  });
  const paint = (context: CanvasRenderingContext2D): void => {
    context.fillStyle = COLORS.torch;
    context.fillRect(-0.5, -0.5, 1, 1);
  };
  for (const cell of cellsOf(after.maze)) {
    const [from = 0, to = 0] = lights.map((light) => light.get(`${cell.x} ${cell.y}`));
    if (!isFloor(after.maze, cell) || (from <= 0 && to <= 0)) continue;
    const light = kit.layers.floor.addChild(kit.place(kit.sprite('light', paint), cell));
    kit.during([0, 1], (progress) => (light.alpha = 0.7 * (from + (to - from) * progress)));
  }
}

/** For a spectator who sees everything, mist marks what the hero has yet to explore. */
function drawMist(kit: Kit, after: Dungeon): void {
  const { color, opacity } = MIST[kit.theme];
  for (const cell of cellsOf(after.maze).filter(({ x, y }) => kit.board.explored[y]![x] === '?')) {
    const puff = kit.sprite('mist', (context) => art.paintGlow(context, color, 1.2), 2.4);
    const [variant, lifts] = [variantOf(cell), after.explored[cell.y]![cell.x] !== '?'];
    kit.layers.effects.addChild(kit.place(puff, cell));
    kit.during([0, 1], (progress) => {
      // It lies in banks.
      const wave =
        Math.sin(cell.x * 0.45 + cell.y * 0.3 + variant * 0.12) * Math.cos(cell.y * 0.5 - cell.x * 0.15);
      puff.alpha = opacity * (0.8 + 0.45 * wave) * (lifts ? 1 - progress : 1);
    });
  }
}

function drawArea(
  kit: Kit,
  at: Cell,
  color: string,
  span: [number, number],
  alpha: (progress: number) => number,
): void {
  const area = kit.sprite(`area ${color}`, (context) => art.paintArea(context, color), 3);
  kit.layers.ground.addChild(kit.place(area, at)).alpha = 0;
  kit.during(span, (progress) => (area.alpha = alpha(progress)));
}

function drawMissile(kit: Kit, from: Cell, to: Cell, phase: number, color: string, size: number): void {
  const paint = (context: CanvasRenderingContext2D): void => {
    for (const share of [1, 0.6, 0.4]) art.paintGlow(context, share < 0.5 ? '#ffffff' : color, size * share);
  };
  kit.briefly(
    [phase, phase + IMPACT],
    kit.layers.effects,
    () => kit.sprite(`missile ${color}`, paint, 2 * size),
    (missile, progress) => kit.place(missile, between(from, to, progress)),
  );
}

function drawBlast(kit: Kit, event: DungeonEvent & { type: 'blast' }, from: Cell): void {
  const { phase, how } = event;
  const at = { x: event.x, y: event.y };
  const color = { swing: COLORS.steel, fireball: COLORS.fire, smash: COLORS.danger }[how];
  drawArea(kit, at, color, [phase, phase + 1], (progress) => Math.sin(progress * Math.PI));
  if (how === 'swing')
    return kit.briefly(
      [phase, phase + 0.9],
      kit.layers.effects,
      () => kit.place(kit.sprite('sweep', art.paintSweep, 3), at),
      (sweep, progress) =>
        Object.assign(sweep, { rotation: 7 * progress, alpha: Math.min(1, 4 - 4 * progress) }),
    );
  const span = [phase + IMPACT - 0.1, phase + 1] as const;
  if (!isAt(from, at)) drawMissile(kit, from, at, phase, COLORS.fire, 0.7);
  kit.effects.glow(span, at, color, 2.4);
  kit.effects.ring(span, at, '#fff0b8', 1.8);
  kit.effects.sparks(span, at, color, 2, 14);
}

/** A thing's figure, with its HP and whether it is awake, and the cells that it has marked. */
function drawThing(kit: Kit, thing: Thing): Figure {
  const own = kit.events.filter(({ unit }) => unit === thing.id);
  const figure = kit.figure(thing);
  if (thing.kind === 'hero')
    figure.addChild(kit.sprite('halo', (context) => art.paintGlow(context, '#ffd98a', 2), 4)).alpha = 0.55;
  const paint = (context: CanvasRenderingContext2D): void => {
    context.scale(1.12, 1.12);
    art.FIGURES[thing.kind](context);
  };
  figure.addChild(kit.sprite(thing.kind, paint, 2.2)).alpha = thing.hp === 0 ? 0.4 : 1;
  const showsUntil = (part: Figure, time: number | undefined): void => {
    if (time !== undefined) kit.during([time - 0.01, time], (progress) => (part.visible &&= progress < 1));
  };
  const showsFrom = (part: Figure, time: number): void => {
    part.visible = time === 0;
    if (time > 0) kit.during([time - 0.01, time], (progress) => (part.visible = progress >= 1));
  };
  const timeOf = (type: string): number | undefined => {
    const event = own.find((each) => each.type === type);
    return event && event.phase + IMPACT;
  };

  const full = MONSTERS[thing.kind]?.hp ?? HERO.hp;
  const hits = own.filter((event) => event.type === 'hurt');
  for (const [index, since] of thing.hp ? [0, ...hits.map(({ phase }) => phase + IMPACT)].entries() : []) {
    const share =
      Math.max(
        0,
        hits.slice(0, index).reduce((hp, { amount }) => hp - amount, thing.hp!),
      ) / full;
    if (share === 1) continue;
    const color = thing.kind === 'hero' ? COLORS.gain : COLORS.danger;
    const bar = kit.sprite(`bar ${share} ${color}`, (context) => art.paintBar(context, share, color));
    // Drawings keep off what has this label.
    bar.label = 'hp';
    showsFrom(figure.addChild(kit.place(bar, { x: 0, y: 0.5 })), since);
  }
  const awake = thing.goal ? 0 : timeOf('spot');
  if (awake !== undefined) {
    const alarm = figure.addChild(kit.place(kit.sprite('alarm', art.paintAlarm), { x: 0.36, y: -0.46 }));
    showsFrom(alarm, awake);
    showsUntil(alarm, timeOf('rest') ?? timeOf('blast'));
  }
  const ends = (timeOf('blast') ?? timeOf('fall') ?? 3) + 0.1;
  if (thing.aim) drawArea(kit, thing.aim, COLORS.danger, [0, 2], (progress) => Number(2 * progress < ends));
  return figure;
}

function drawEvents(kit: Kit, figures: Map<number, Figure>): void {
  const places = new Map<number, Cell>(kit.board.units.map(({ id, x, y }) => [id, { x, y }]));
  for (const event of kit.events) {
    const { phase, unit } = event;
    const [figure, at] = [figures.get(unit)!, places.get(unit)!];
    const [whole, late] = [
      [phase, phase + 1],
      [phase + IMPACT, phase + 1],
    ] as const;
    if (event.type === 'step') {
      places.set(unit, { x: event.x, y: event.y });
      kit.during(whole, (progress) => {
        const { x, y } = between(at, event, progress);
        kit.place(figure, { x, y: y - 0.14 * Math.sin(progress * Math.PI) });
      });
    } else if (event.type === 'strike') {
      const target = places.get(event.target)!;
      if (Math.abs(target.x - at.x) + Math.abs(target.y - at.y) > 1)
        drawMissile(kit, at, target, phase, COLORS.steel, 0.3);
      else
        kit.during(whole, (progress) =>
          kit.place(figure, between(at, target, 0.45 * Math.sin(progress * Math.PI) ** 3)),
        );
    } else if (event.type === 'take') {
      kit.during(late, (progress) => (figures.get(event.item)!.alpha = 1 - progress));
      kit.effects.sparks(late, at, COLORS.gain, 1, 8);
    } else if (event.type === 'fall') {
      kit.during(late, (progress) => (figure.alpha = 1 - progress));
      kit.effects.sparks(late, at, '#ffffff', 1.1, 10);
    } else if (event.type === 'hurt')
      kit.effects.popup([phase + IMPACT, 2], at, `-${event.amount}`, '#ff8a80');
    else if (event.type === 'aim')
      drawArea(kit, event, COLORS.danger, [phase, phase + IMPACT], (progress) => progress);
    else if (event.type === 'blast') drawBlast(kit, event, at);
  }
}

export const scene: Scene<typeof RULES, Dungeon, DungeonEvent> = {
  turnSeconds: 0.5,
  paintAvatar(context) {
    context.scale(0.92, 0.92);
    art.FIGURES.hero(context);
  },
  panelRows({ boardAt }, position) {
    const { explored, power } = boardAt(position);
    return [
      { label: 'Explored', value: `${explored.join('').replace(/[^.]/g, '').length} cells` },
      { label: 'Sword', value: String(HERO.swing + power) },
    ];
  },
  drawTurn(kit) {
    const { board, recording, position } = kit;
    const after = recording.boardAt(Math.min(position + 1, recording.end));
    drawMaze(kit, after);
    drawTorchlight(kit, after);
    if (!recording.viewpoint) drawMist(kit, after);
    // Those that walk are drawn over those that lie about.
    const things = board.units.toSorted((a, b) => Number(a.hp !== undefined) - Number(b.hp !== undefined));
    drawEvents(kit, new Map(things.map((thing) => [thing.id, drawThing(kit, thing)])));
  },
};
