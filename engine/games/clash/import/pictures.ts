import { Drawing } from '../../../../formats/codingame/drawing.ts';
import { InputError } from '../../../../formats/errors.ts';
import { COMMANDS } from '../commands.ts';
import type { ClashRobot } from '../events.ts';
import { CLASH_RULES } from '../rules.ts';
import type { Directive } from '../../../game/game.ts';

/** Where the published viewer draws the board, in its pixels. */
const BOARD = { left: 470, top: 50, cell: 66 };
const TEAM_IMAGES = ['blue', 'red'];
const TOOLTIP = /^(Move|Attack|Guard|Selfdestruction)\((?:direction=(\w+), ?)?(?:debugMsg=(.*))?\)$/m;

/** A robot as it is drawn. Its id is that of its group, which changes when it crosses an edge. */
export type DrawnRobot = ClashRobot;

/** What the viewer shows after one turn. */
export interface Picture {
  /** The index of the view that draws it. */
  frame: number;
  robots: DrawnRobot[];
  /** What the robots of the picture before did, by their id there. */
  commands: Map<number, Directive>;
}

function readRobot(drawing: Drawing, group: number): DrawnRobot[] {
  const children = (drawing.get(group, 'ch') ?? '').split(',', 16).map(Number);
  const valueOf = (type: string, key: string): string | undefined =>
    drawing.get(children.find((child) => drawing.typeOf(child) === type) ?? 0, key);
  const player = TEAM_IMAGES.findIndex((colour) => valueOf('A', 'I')?.startsWith(colour));
  const hp = Number(valueOf('T', 'T'));
  const x = (Number(drawing.get(group, 'x') ?? 0) - BOARD.left) / BOARD.cell;
  const y = (Number(drawing.get(group, 'y') ?? 0) - BOARD.top) / BOARD.cell;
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
  const drawing = new Drawing(['x', 'y', 'ch', 'T', 'I']);
  const pictures: Picture[] = [];
  for (const [frame, view] of views.entries()) {
    if (!drawing.advance(view)) continue;
    const isCrowded = drawing.groups.size > 2 * CLASH_RULES.width * CLASH_RULES.height;
    const robots = isCrowded
      ? []
      : [...drawing.groups].sort((a, b) => a - b).flatMap((group) => readRobot(drawing, group));
    if (pictures.length === 0 && robots.length === 0) return { pictures, scores: null };
    if (isCrowded)
      throw new InputError(`Turn ${pictures.length} draws more robots than the board has cells.`);
    const commands = new Map<number, Directive>();
    for (const { id } of pictures.at(-1)?.robots ?? []) {
      const command = readCommand(drawing.tooltips.get(id));
      if (command) commands.set(id, command);
    }
    pictures.push({ frame, robots, commands });
  }
  return { pictures, scores: drawing.scores };
}

function cellOf({ x, y }: ClashRobot): number {
  return y * CLASH_RULES.width + x;
}

/** Pairs our robots with the drawn ones on their cells. */
export function compareWithPicture(
  robots: readonly ClashRobot[],
  picture: Picture,
): { groups: Map<number, number>; misfits: string[]; extra: DrawnRobot[] } {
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
