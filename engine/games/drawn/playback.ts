import { DRAWN_LIMITS, LIMITS } from '../../../formats/limits.ts';
import {
  DRAWN_EVENTS,
  type Drawing,
  type DrawnBoard,
  type DrawnEvent,
} from '../../../formats/drawn/model.ts';
import { between, name, text } from '../../../formats/drawn/properties.ts';
import {
  boardSchema,
  checkDrawing,
  checkValues,
  curveSchema,
  durationSchema,
} from '../../../formats/drawn/schema.ts';
import { InputError } from '../../../formats/errors.ts';
import type { Header, Replay } from '../../../formats/replay/model.ts';
import { plural, shortened } from '../../../formats/text.ts';
import { validate } from '../../../formats/validate.ts';
import type { Moment, Playback } from '../../game/game.ts';
import {
  applyDrawnEvent,
  changesHierarchy,
  checkHierarchy,
  copyBoard,
  entitiesAndMembers,
  entityName,
  eventsOf,
} from './board.ts';

export const DRAWN_REVISION = 1;

/** One header is opened many times over, for clips and captions, and its images are slow to check. */
const checkedDrawings = new WeakSet<object>();

function checkBoard({ drawing, players }: Header, board: DrawnBoard): void {
  if (!checkedDrawings.has(drawing!)) checkDrawing(drawing);
  checkedDrawings.add(drawing!);
  validate(boardSchema, board, 'the board');
  if (board.stats.length !== players.length) throw new InputError('its figures do not match the players.');
  for (const { kind, values = {} } of board.entities) checkValues(kind, values);
  checkHierarchy(board);
}

/** `board` is the one that the events have led to. */
export function checkDrawnTurn(events: readonly DrawnEvent[], board: DrawnBoard): void {
  let time = 0;
  for (const [index, event] of events.entries()) {
    if ((event.type === 'duration') !== (index === 0))
      throw new InputError('it must start with its duration, and have only one.');
    if (event.type === 'duration') validate(durationSchema, event.ms, 'its duration');
    if ('text' in event) validate(text, event.text, `the text of a ${event.type}`);
    if ('name' in event) validate(name, event.name, `the name of a ${event.type}`);
    if (event.type === 'marker' && !board.stats[event.player ?? 0])
      throw new InputError(`there is no player ${event.player}.`);
    if (event.type !== 'state') continue;
    if (!(event.at >= time && event.at <= 1)) validate(between(time, 1), event.at, 'the time of a state');
    time = event.at;
    checkValues(board.entities[event.entity - 1]!.kind, event.values);
    for (const curve of Object.values(event.curves)) validate(curveSchema, curve, 'a curve');
  }
  if (events.some(changesHierarchy)) checkHierarchy(board);
}

function describe(event: DrawnEvent, board: DrawnBoard, { players }: Header): string {
  switch (event.type) {
    case 'duration':
      return `The turn lasts ${shortened(event.ms)} ms`;
    case 'summary':
    case 'marker':
      return event.text;
    case 'stat':
      return `${players[event.player]!.name} has ${event.name} ${shortened(event.value)}`;
    case 'create':
      return `A new ${event.kind} is entity ${board.entities.length + 1}`;
    case 'tooltip':
      return `${entityName(board, event.entity)} has the tooltip ${JSON.stringify(event.text)}`;
    case 'toggle':
      return `${entityName(board, event.entity)} shows only while ${event.name} is ${event.when}`;
    case 'state': {
      const values = Object.entries(event.values).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
      return `${entityName(board, event.entity)} at ${shortened(event.at)}: ${values.join(', ') || 'as before'}`;
    }
  }
}

export function markersOf({ turns }: Replay): { turn: number; player: number | null; text: string }[] {
  return turns.flatMap(({ turn, events }) =>
    eventsOf({ events }).flatMap((event) => (event.type === 'marker' ? { turn, ...event } : [])),
  );
}

/** Later markers tend to decide more. */
function moments(replay: Replay): Moment[] {
  const end = replay.header.position + replay.turns.length;
  return markersOf(replay).map(({ turn, text: title }) => ({
    from: turn,
    to: turn,
    title,
    interest: turn / end,
    focus: [],
  }));
}

/** The playback of one drawn replay. All of them work alike, but each names its own game. */
export function drawnPlayback(header: Header): Playback {
  return {
    id: header.game,
    title: header.gameTitle ?? header.game,
    revision: DRAWN_REVISION,
    players: header.players.length,
    continuous: true,
    phases: ['turn'],
    events: DRAWN_EVENTS,
    outcomes: {},
    drawing: header.drawing as Drawing,
    checkBoard: (board) => checkBoard(header, board as DrawnBoard),
    checkTurn: (turn, board) => checkDrawnTurn(eventsOf(turn), board as DrawnBoard),
    copies: {
      of: copyBoard,
      bytes: (board) =>
        entitiesAndMembers(board as DrawnBoard) * (LIMITS.boardBytesByTurns / DRAWN_LIMITS.entitiesByTurns),
    },
    apply: (board, event) => applyDrawnEvent(board as DrawnBoard, event as unknown as DrawnEvent),
    stats: (board, player) => ({ ...(board as DrawnBoard).stats[player] }),
    describe: (event, board) => describe(event as unknown as DrawnEvent, board as DrawnBoard, header),
    isMinor: ({ type }) => !['summary', 'marker', 'stat', 'disqualification'].includes(type),
    drawText: (board) =>
      `A drawing of ${board.width} by ${board.height}, with ${plural((board as DrawnBoard).entities.length, 'entity', 'entities')}.`,
    moments,
  };
}
