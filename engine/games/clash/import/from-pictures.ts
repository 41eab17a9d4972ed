import type { CodinGameReplay } from '../../../../formats/codingame/replay-file.ts';
import { withResult } from '../../../../formats/replay/digest.ts';
import type { Answer, Header, Order, Replay, Turn } from '../../../../formats/replay/model.ts';
import { Phase } from '../commands.ts';
import type { ClashBoard, ClashEvent, ClashRobot } from '../events.ts';
import { clash } from '../game.ts';
import { ClashReferee } from '../referee.ts';
import { CLASH_RULES } from '../rules.ts';
import type { Failures } from '../../../match/disqualification.ts';
import { gameFields, listPlayers } from '../../../match/play.ts';
import { Stepper } from '../../../match/stepper.ts';
import { Random } from '../../../game/random.ts';
import { compareWithPicture, mismatch, type Picture } from './pictures.ts';
import { failureOf, withStderr } from './speech.ts';

const ORDER_TRIES = 3000;

type Teams = Order[][];

function asTurn(teams: Teams, events: ClashEvent[] = []): Turn<ClashEvent> {
  return { turn: 0, answers: teams.map((orders) => ({ orders, asked: true })), events };
}

/** Plays the turn without spawns, and holds the outcome against the picture. */
function tryOrder(board: ClashBoard, teams: Teams, picture: Picture): ReturnType<typeof compareWithPicture> {
  const referee = new ClashReferee({ rules: CLASH_RULES, seed: 0n, from: { board, position: 0 } });
  referee.begin(asTurn(teams));
  referee.resolve(teams.map((orders) => orders.map(({ command }) => command)));
  const fit = compareWithPicture(referee.board().units, picture);
  return { ...fit, misfits: [...fit.misfits, ...notNew(fit.extra)] };
}

function notNew(extra: readonly ClashRobot[]): string[] {
  return extra
    .filter(({ hp }) => hp !== CLASH_RULES.robotHp)
    .map(({ x, y, hp }) => `at ${x}, ${y} the rules give no robot, but it shows one with ${hp} HP`);
}

/**
 * The action order decides who hits a robot that leaves a contested cell, and it was not recorded.
 * Starting from the order of ids, this shifts one mover at a time until the HP are those in the picture.
 */
function findOrder(board: ClashBoard, byId: Teams, picture: Picture): Teams {
  const random = new Random(0n);
  const movers = byId.flatMap((orders, player) =>
    orders.filter(({ command }) => command.startsWith('MOVE')).map((order) => ({ order, player })),
  );
  let best = { teams: byId, misfits: tryOrder(board, byId, picture).misfits.length };
  for (let tries = 0; best.misfits > 0 && movers.length > 0 && tries < ORDER_TRIES; tries++) {
    const { order, player } = random.pick(movers);
    const others = best.teams[player]!.filter((other) => other !== order);
    const teams = best.teams.with(player, others.toSpliced(random.below(others.length + 1), 0, order));
    const misfits = tryOrder(board, teams, picture).misfits.length;
    if (misfits < best.misfits) best = { teams, misfits };
  }
  return best.teams;
}

class PictureImport {
  readonly turns: Turn[] = [];
  /** For each of our robots, the group that draws it now. */
  private groups: Map<number, number>;
  private nextId: number;

  constructor(
    readonly stepper: Stepper,
    first: Picture,
  ) {
    this.groups = new Map(first.robots.map(({ id }, index) => [index, id]));
    this.nextId = first.robots.length;
  }

  get board(): ClashBoard {
    return this.stepper.board() as ClashBoard;
  }

  play(picture: Picture): void {
    const { board } = this;
    const turn = this.turns.length + 1;
    const orderFor = ({ id, x, y }: ClashRobot): Order => {
      const directive = picture.commands.get(this.groups.get(id)!);
      if (!directive) throw mismatch(turn, `it shows no command for the robot at ${x}, ${y}`);
      return { unit: id, ...directive };
    };
    const teams = findOrder(board, this.teams(orderFor), picture);
    const { misfits, extra } = tryOrder(board, teams, picture);
    if (misfits[0]) throw mismatch(turn, misfits[0]);
    this.settle(asTurn(teams, this.spawns(extra)), [null, null]);
    this.groups = compareWithPicture(this.board.units, picture).groups;
  }

  /** The turn on which a bot failed. Whatever commands there were, none was drawn. */
  forfeit(file: CodinGameReplay, failed: boolean[], extra: ClashRobot[]): void {
    const turn = asTurn(
      this.teams(({ id }) => ({ unit: id, command: '' })),
      this.spawns(extra),
    );
    const failures = failed.map((hasFailed, player) => (hasFailed ? failureOf(file, player) : null));
    turn.answers = turn.answers.map((answer, player): Answer => ({
      ...answer,
      ...(failures[player] && { failure: failures[player].detail }),
    }));
    this.settle(
      turn,
      failures.map((failure) => failure?.reason ?? null),
    );
  }

  private teams(orderFor: (robot: ClashRobot) => Order): Teams {
    const { units } = this.board;
    return [0, 1].map((player) => units.filter((robot) => robot.player === player).map(orderFor));
  }

  private spawns(extra: readonly ClashRobot[]): ClashEvent[] {
    return extra.map(({ player, x, y, hp }) => ({
      type: 'spawn',
      phase: Phase.explode,
      unit: this.nextId++,
      player,
      x,
      y,
      hp,
    }));
  }

  private settle(turn: Turn, failures: Failures): void {
    this.stepper.begin(turn);
    this.turns.push(this.stepper.settle(turn.answers, failures));
  }
}

/** Rebuilds a match from what was drawn. Spawns and length come from the pictures, and all else from our rules. */
export function importFromPictures(
  file: CodinGameReplay,
  pictures: Picture[],
  scores: number[] | null,
): Replay {
  const [first, ...rest] = pictures as [Picture, ...Picture[]];
  const failed = (scores ?? file.scores ?? []).map((score) => score < 0);
  const hasFailure = failed.includes(true);
  const isWhole = (scores ?? file.scores) !== null && rest.length > 0 && !hasFailure;
  const { width, height } = CLASH_RULES;
  const board = { width, height, units: first.robots.map((robot, id) => ({ ...robot, id })) };
  const [overlap] = compareWithPicture(board.units, first).misfits;
  if (overlap) throw mismatch(0, overlap);
  const header: Header = {
    ...gameFields(clash),
    rules: {
      ...CLASH_RULES,
      turns: isWhole ? rest.length : Math.max(rest.length + Number(hasFailure), CLASH_RULES.turns),
    },
    seed: file.seed,
    chance: 'recorded',
    orderKnown: false,
    position: 0,
    board,
    players: listPlayers(file.names.map((name) => ({ name }))),
  };

  const match = new PictureImport(Stepper.at(clash, header), first);
  const last = hasFailure ? rest.pop() : undefined;
  for (const picture of rest) match.play(picture);
  if (hasFailure) {
    // The last picture is that of the turn that was not played, unless robots moved or were hurt in it.
    const still = last && compareWithPicture(match.board.units, last);
    const isUnplayed = still?.misfits.length === 0 && notNew(still.extra).length === 0;
    if (last && !isUnplayed) match.play(last);
    match.forfeit(file, failed, isUnplayed ? still.extra : []);
  }
  const { stepper } = match;
  const turns = withStderr(
    header,
    match.turns,
    file,
    pictures.map(({ frame }) => frame),
  );
  if (!stepper.over) return { header, turns, result: null };
  const verdict = stepper.verdict();
  if (scores && !hasFailure && scores.join() !== verdict.scores.join()) {
    throw mismatch(
      turns.length,
      `its final scores are ${scores.join(' and ')}, but the rules give ${verdict.scores.join(' and ')}`,
    );
  }
  return withResult(header, turns, verdict);
}
