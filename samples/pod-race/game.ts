// A pod race: 2 to 4 players on a continuous board, with a wind that changes each turn. One that fails leaves the others racing.
import {
  type Board,
  defineGame,
  type EventOf,
  InputError,
  type Unit,
  Random,
  registerScene,
  type TurnContext,
} from 'botreel';

const RULES = { turns: 300, firstAnswerMs: 1000, answerMs: 75, laps: 2, wind: 30 };
const [WIDTH, HEIGHT, GATES, GATE_RADIUS, POD_RADIUS, FRICTION] = [16_000, 9000, 5, 700, 300, 0.85];
const EVENTS = {
  fly: { unit: 'unit', x: 'float', y: 'float', vx: 'float', vy: 'float' },
  pass: { unit: 'unit' },
  finish: { unit: 'unit', turn: 'int' },
  retire: { unit: 'unit' },
} as const;

type Rules = typeof RULES;
type RaceEvent = EventOf<typeof EVENTS>;
type Point = { x: number; y: number };
/** A pod's id is its player. `time` is the turn on which it finished, or 0. */
type Pod = Unit & { vx: number; vy: number; passed: number; time: number; retired: boolean };
type Track = Board<Pod> & { gates: Point[] };
/** One line of whole numbers: the pod's x y vx vy, the next gate's x y, that of the one after, and the wind's. */
type View = number[];

// The last bit of Math.hypot or Math.sin may differ between engines, and a replay must verify in all of them.
const distance = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
const gateOf = ({ gates }: Track, passed: number): Point => gates[(passed + 1) % GATES]!;
const isRacing = (pod: Pod): boolean => !pod.retired && pod.time === 0;
const stats = ({ units }: Track, player: number): Record<string, number> => ({
  gates: units[player]!.passed,
});

function windOf({ wind }: Rules, { random }: TurnContext): Point {
  return { x: random.between(-wind, wind), y: random.between(-wind, wind) };
}

/** Along one axis, with a bounce off the wall. */
function glide(at: number, speed: number, side: number): [at: number, speed: number] {
  const to = Math.min(side - POD_RADIUS, Math.max(POD_RADIUS, at + speed));
  return [to, speed * FRICTION * (to === at + speed ? 1 : -1)];
}

/** Finishers rank by their time, then the others by how far they got, and last those who were disqualified. */
function scoreOf(track: Track, pod: Pod, hasFailed: boolean): number {
  const progress = 1000 * (pod.passed + 1) - Math.round(distance(pod, gateOf(track, pod.passed)) / 20);
  return hasFailed ? progress - 1_000_000 : pod.time > 0 ? 1_000_000 - pod.time : progress;
}

export const podRace = defineGame<Rules, Track, RaceEvent, View>({
  id: 'pod-race',
  title: 'Pod race',
  revision: 2,
  players: 4,
  minPlayers: 2,
  playsOn: true,
  continuous: true,
  rules: RULES,

  phases: ['fly'],
  events: EVENTS,
  apply({ units }, event) {
    const pod = units[event.unit]!;
    if (event.type === 'fly') Object.assign(pod, { x: event.x, y: event.y, vx: event.vx, vy: event.vy });
    else if (event.type === 'pass') pod.passed++;
    else if (event.type === 'finish') pod.time = event.turn;
    else pod.retired = true;
  },
  describe: (event) =>
    `Pod ${event.unit} ${event.type === 'fly' ? `flies to ${Math.round(event.x)}, ${Math.round(event.y)}` : { pass: 'passes a gate', finish: 'finishes', retire: 'retires' }[event.type]}`,
  nameUnit: ({ id }) => `pod ${id}`,
  stats,
  moments: ({ turns, header, result }) =>
    turns.flatMap(({ turn, events }) =>
      events
        .filter(({ type }) => type === 'finish')
        .map(({ unit }) => {
          const wins = unit === result?.winner;
          const title = `${header.players[unit]!.name} ${wins ? 'wins the race' : 'finishes'}`;
          const focus = events.flatMap((event) => (event.type === 'fly' && event.unit === unit ? event : []));
          const [kind, interest] = wins ? ['win', 10] : ['finish', 1];
          return { from: turn - 6, to: turn, title, kind, interest, focus, units: [unit], phase: 0 };
        }),
    ),
  explainer: {
    intent(command) {
      const [x = 0, y = 0] = command.split(' ').map(Number);
      return { kind: 'move', phase: 0, path: [{ x, y }] };
    },
  },

  firstBoard(_, seed, players) {
    const random = new Random(seed);
    const gates: Point[] = [];
    while (gates.length < GATES) {
      const gate = { x: 1500 + random.below(WIDTH - 3000), y: 1500 + random.below(HEIGHT - 3000) };
      if (gates.every((other) => distance(gate, other) > 3000)) gates.push(gate);
    }
    const units = Array.from({ length: players }, (_, id): Pod => {
      const start = { x: gates[0]!.x, y: gates[0]!.y + (id - (players - 1) / 2) * 2.2 * POD_RADIUS };
      return { id, player: id, ...start, vx: 0, vy: 0, passed: 0, time: 0, retired: false };
    });
    return { width: WIDTH, height: HEIGHT, units, gates };
  },
  toMove: ({ units }) => units.filter(isRacing).map(({ id }) => id),
  dropOut: (_, player, emit) => emit({ type: 'retire', phase: 0, unit: player }),
  playTurn(track, orders, emit, rules, context) {
    const wind = windOf(rules, context);
    for (const { unit, command } of orders) {
      const pod = track.units[unit]!;
      const [toX = 0, toY = 0, thrust = 0] = command.split(' ').map(Number);
      const push = thrust / (distance(pod, { x: toX, y: toY }) || 1);
      const [x, vx] = glide(pod.x, pod.vx + (toX - pod.x) * push + wind.x, WIDTH);
      const [y, vy] = glide(pod.y, pod.vy + (toY - pod.y) * push + wind.y, HEIGHT);
      emit({ type: 'fly', phase: 0, unit, x, y, vx, vy });
      if (distance(pod, gateOf(track, pod.passed)) <= GATE_RADIUS) emit({ type: 'pass', phase: 0, unit });
      if (pod.passed >= rules.laps * GATES) emit({ type: 'finish', phase: 0, unit, turn: context.turn });
    }
  },
  isOver: ({ units }) => !units.some(isRacing),
  outcomes: {
    first: 'First across the line',
    furthest: 'Furthest along',
    tie: 'A dead heat',
    retired: 'Every pod retired',
  },
  judge(track, failures) {
    const allRetired = failures.every(Boolean);
    const scores = track.units.map((pod) =>
      allRetired ? 0 : scoreOf(track, pod, failures[pod.id] !== null),
    );
    const [winner, tied] = track.units.filter(({ id }) => scores[id] === Math.max(...scores));
    const outcome = allRetired ? 'retired' : tied ? 'tie' : winner!.time > 0 ? 'first' : 'furthest';
    return {
      winner: tied ? null : winner!.id,
      outcome,
      scores,
      stats: scores.map((_, id) => stats(track, id)),
    };
  },

  view(track, player, rules, context) {
    const pod = track.units[player]!;
    const ahead = [gateOf(track, pod.passed), gateOf(track, pod.passed + 1), windOf(rules, context)];
    return [pod.x, pod.y, pod.vx, pod.vy, ...ahead.flatMap(({ x, y }) => [x, y])].map(Math.round);
  },
  protocol: {
    writeInput: (view) => `${view.join(' ')}\n`,
    readInput: (nextLine) => nextLine().split(' ').map(Number),
    readLine(line) {
      const [, x, y, thrust, message] = /^\s*(-?\d{1,9})\s+(-?\d{1,9})\s+(\d+)(?:\s+(.*))?$/.exec(line) ?? [];
      if (!(Number(thrust) <= 100))
        throw new InputError('Answer X Y THRUST in whole numbers, with a thrust from 0 to 100.');
      return [{ command: [x, y, thrust].map(Number).join(' '), message }];
    },
  },
  bots: {
    rookie: { summary: 'Flies straight at the gate.', create: () => (view) => [`${view[4]} ${view[5]} 100`] },
    racer: {
      summary: 'Steers against its own drift.',
      options: { foresight: { default: 3, min: 0, max: 10 } },
      create:
        ({ foresight = 0 }) =>
        ([, , vx = 0, vy = 0, x = 0, y = 0]) => [`${x - foresight * vx} ${y - foresight * vy} 100`],
    },
  },
});

/** It points to the right, and is 1 long. */
function paintPod(context: CanvasRenderingContext2D, color: string): void {
  context.beginPath();
  for (const [x, y] of [
    [0.48, 0],
    [-0.4, 0.36],
    [-0.22, 0],
    [-0.4, -0.36],
  ] as const)
    context.lineTo(x, y);
  context.closePath();
  Object.assign(context, { fillStyle: color, strokeStyle: '#0a0e1c', lineWidth: 0.05, lineJoin: 'round' });
  context.fill();
  context.stroke();
  context.fillStyle = '#ffffff';
  context.fillRect(-0.04, -0.05, 0.22, 0.1);
}

const FLOORS = { dark: ['#101830', '#1c2a4e', '#8fa3d6'], light: ['#e6ebf6', '#ffffff', '#56679a'] } as const;

registerScene<Rules, Track, RaceEvent>(podRace.id, {
  turnSeconds: 0.12,
  unitSize: 3 * POD_RADIUS,
  paintAvatar: (context, _, color) => paintPod(context, color),
  drawTurn(kit) {
    const { board, recording, position, layers, unitSize } = kit;
    const [ground, road, ink] = FLOORS[kit.theme];
    const floor = layers.floor.addChild(
      new kit.pixi.Graphics().roundRect(0, 0, WIDTH, HEIGHT, 400).fill(ground),
    );
    floor.poly(board.gates).stroke({ color: road, width: 900, join: 'round' });
    for (const [index, gate] of board.gates.entries()) {
      floor
        .circle(gate.x, gate.y, GATE_RADIUS)
        .fill(road)
        .stroke({ color: ink, width: index ? 40 : 110 });
      layers.floor.addChild(kit.place(kit.number(index, { size: 420, color: ink }), gate));
    }

    const past = recording.turns
      .slice(0, position - recording.header.position)
      .slice(-12)
      .flatMap(({ events }) => events);
    for (const pod of board.units) {
      const color = kit.colors[pod.id]!;
      const flightsIn = (events: readonly RaceEvent[]): Point[] =>
        events.flatMap((event) => (event.type === 'fly' && event.unit === pod.id ? event : []));
      const [to = pod] = flightsIn(kit.events);
      const wake = layers.ground.addChild(new kit.pixi.Graphics());
      const figure = kit.figure(pod);
      const paint = (context: CanvasRenderingContext2D): void => {
        context.scale(unitSize, unitSize);
        paintPod(context, color);
      };
      const hull = figure.addChild(kit.sprite(color, paint, unitSize * 1.1));
      hull.rotation = to === pod ? Math.atan2(pod.vy, pod.vx) : Math.atan2(to.y - pod.y, to.x - pod.x);
      hull.alpha = pod.retired ? 0.35 : 1;
      kit.during([0, 1], (progress) => {
        figure.position.set(pod.x + (to.x - pod.x) * progress, pod.y + (to.y - pod.y) * progress);
        const path = [...flightsIn(past), figure.position];
        wake.clear();
        for (let start = 0; start < path.length - 1; start += 2)
          wake.poly(path.slice(start), false).stroke({ color, width: 130, alpha: 0.16, join: 'round' });
      });
      if (kit.events.some(({ type, unit }) => type === 'pass' && unit === pod.id))
        kit.effects.ring([0, 1], gateOf(board, pod.passed), color, 1.6 * GATE_RADIUS);
    }
  },
});
