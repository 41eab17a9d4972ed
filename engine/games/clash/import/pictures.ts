import { type KeyFrame, readKeyFrame } from '../../../../formats/codingame/key-frame.ts';
import { InputError } from '../../../../formats/errors.ts';
import { COMMANDS } from '../commands.ts';
import type { ClashRobot } from '../events.ts';
import { CLASH_RULES } from '../rules.ts';
import type { Directive } from '../../../game/game.ts';

/** Where the published viewer draws the board, in its pixels. */
const BOARD = { left: 470, top: 50, cell: 66 };
const TEAM_IMAGES = ['blue', 'red'];
const TOOLTIP = /^(Move|Attack|Guard|Selfdestruction)\((?:direction=(\w+), ?)?(?:debugMsg=(.*))?\)$/m;

const MOST_ENTITIES = 300_000;

/** What CodinGame's viewer has on screen, as far as it tells of robots. */
interface Screen {
  /** Their ids count from 1. `type` is the SDK's letter, and the rest are its keys. */
  entities: { type: string; tooltip?: string; x?: string; y?: string; ch?: string; T?: string; I?: string }[];
  visibleGroups: Set<number>;
}

const KEYS = ['x', 'y', 'ch', 'T', 'I'] as const;

/** What the viewer shows after one turn. */
export interface Picture {
  /** The index of the view that draws it. */
  frame: number;
  /** The id of each is that of its group, which changes when it crosses an edge. */
  robots: ClashRobot[];
  /** What the robots of the picture before did, by their id there. */
  commands: Map<number, Directive>;
}

/** Updates come in order of time, so the last value stands. */
function advance({ entities, visibleGroups }: Screen, frame: KeyFrame): void {
  if (entities.length + frame.created.length > MOST_ENTITIES)
    throw new InputError(`It draws more than ${MOST_ENTITIES} things.`);
  for (const type of frame.created) entities.push({ type });
  for (const { entity: id, values } of frame.updates) {
    const entity = entities[id - 1];
    if (!entity) continue;
    for (const { key, value } of values) {
      const kept = KEYS.find((each) => each === key);
      if (kept) entity[kept] = value;
      else if (key === 'v' && entity.type === 'G') visibleGroups[value === '1' ? 'add' : 'delete'](id);
    }
  }
  for (const [id, text] of frame.tooltips) if (entities[id - 1]) entities[id - 1]!.tooltip = text;
}

function readRobot({ entities }: Screen, group: number): ClashRobot[] {
  const { x: left = 0, y: top = 0, ch = '' } = entities[group - 1]!;
  const children = ch.split(',', 16).map((child) => entities[Number(child) - 1]);
  const [animation, text] = ['A', 'T'].map((type) => children.find((child) => child?.type === type));
  const player = TEAM_IMAGES.findIndex((colour) => animation?.I?.startsWith(colour));
  const hp = Number(text?.T);
  const x = (Number(left) - BOARD.left) / BOARD.cell;
  const y = (Number(top) - BOARD.top) / BOARD.cell;
  const isOnBoard = x >= 0 && x < CLASH_RULES.width && y >= 0 && y < CLASH_RULES.height;
  return player >= 0 && isOnBoard && hp > 0 && [x, y, hp].every(Number.isSafeInteger)
    ? [{ id: group, player, x, y, hp }]
    : [];
}

function readCommand(tooltip: string | null | undefined): Directive | undefined {
  const [, verb, direction, message] = TOOLTIP.exec(tooltip?.slice(0, 1000) ?? '') ?? [];
  const command = COMMANDS.find((known) => known === [verb, direction].join(' ').trim().toUpperCase());
  return command && (message && message !== 'null' ? { command, message } : { command });
}

/** The first board and the one after each turn, and the end screen's scores. No pictures if it draws no robots. */
export function readPictures(views: readonly string[]): { pictures: Picture[]; scores: number[] | null } {
  const screen: Screen = { entities: [], visibleGroups: new Set() };
  let scores: number[] | null = null;
  const pictures: Picture[] = [];
  for (const [frame, view] of views.entries()) {
    const keyFrame = readKeyFrame(view);
    if (!keyFrame) continue;
    advance(screen, keyFrame);
    scores = keyFrame.endScreen?.scores ?? scores;
    const isCrowded = screen.visibleGroups.size > 2 * CLASH_RULES.width * CLASH_RULES.height;
    const robots = isCrowded
      ? []
      : [...screen.visibleGroups].sort((a, b) => a - b).flatMap((group) => readRobot(screen, group));
    if (pictures.length === 0 && robots.length === 0) return { pictures, scores: null };
    if (isCrowded)
      throw new InputError(`Turn ${pictures.length} draws more robots than the board has cells.`);
    const commands = new Map<number, Directive>();
    for (const { id } of pictures.at(-1)?.robots ?? []) {
      const command = readCommand(screen.entities[id - 1]!.tooltip);
      if (command) commands.set(id, command);
    }
    pictures.push({ frame, robots, commands });
  }
  return { pictures, scores };
}

function cellOf({ x, y }: ClashRobot): number {
  return y * CLASH_RULES.width + x;
}

/** Pairs our robots with the drawn ones on their cells. */
export function compareWithPicture(
  robots: readonly ClashRobot[],
  picture: Picture,
): { groups: Map<number, number>; misfits: string[]; extra: ClashRobot[] } {
  const drawn = new Map(picture.robots.map((robot) => [cellOf(robot), robot]));
  const groups = new Map<number, number>();
  const misfits = drawn.size < picture.robots.length ? ['it shows two robots on one cell'] : [];
  const show = (robot: ClashRobot | undefined): string =>
    robot ? `a robot of player ${robot.player} with ${robot.hp} HP` : 'none';
  for (const robot of robots) {
    const theirs = drawn.get(cellOf(robot));
    drawn.delete(cellOf(robot));
    if (theirs?.player === robot.player && theirs.hp === robot.hp) groups.set(robot.id, theirs.id);
    else
      misfits.push(`at ${robot.x}, ${robot.y} the rules give ${show(robot)}, but it shows ${show(theirs)}`);
  }
  return { groups, misfits, extra: [...drawn.values()] };
}

export function mismatch(turn: number, cause: string): InputError {
  return new InputError(
    `The CodinGame replay does not follow the rules of Clash of Bots on turn ${turn}: ${cause}.`,
  );
}
