import { InputError } from '../errors.ts';
import { validate } from '../validate.ts';
import { encodeEvents, eventDecoder, fromDifferences, toDifferences } from './event-columns.ts';
import type { Answer, Header, Order, Turn } from './model.ts';
import { type TurnRecord, turnSchema } from './schema.ts';

type AnswerRecord = TurnRecord[0][number];
type AnnexRecord = TurnRecord[2][number];

/** Orders are stored by id, with the action order apart, so that its randomness is paid for only once. */
function encodeAnswer({ orders, asked }: Answer, commands: readonly string[]): AnswerRecord {
  const byId = orders.toSorted((a, b) => a.unit - b.unit);
  const rows = new Map(byId.map((order, row) => [order, row]));
  const actionOrder = orders.map((order) => rows.get(order)!);
  return [
    toDifferences(byId.map(({ unit }) => unit)),
    byId.map(({ command }) => (commands.includes(command) ? commands.indexOf(command) : command)),
    actionOrder.every((row, place) => row === place) ? null : actionOrder,
    asked,
  ];
}

function encodeAnnex({ orders, micros, output, stderr, failure }: Answer): AnnexRecord {
  const hasMessages = orders.some(({ message }) => message !== undefined);
  const messages = hasMessages ? orders.map(({ message }) => message ?? null) : undefined;
  const present = Object.entries({ micros, output, stderr, failure, messages }).filter(
    ([, value]) => value !== undefined,
  );
  return present.length > 0 ? Object.fromEntries(present) : null;
}

export function encodeTurn({ answers, events }: Turn, header: Header): TurnRecord {
  return [
    answers.map((answer) => encodeAnswer(answer, header.commands)),
    encodeEvents(events, header.eventTypes),
    answers.map(encodeAnnex),
  ];
}

function decodeAnswer(record: AnswerRecord, annex: AnnexRecord, knownCommands: readonly string[]): Answer {
  const [differences, commands, actionOrder, asked] = record;
  const { messages, ...notes } = annex ?? {};
  const units = fromDifferences(differences);
  const rows = actionOrder ?? [...units.keys()];
  if ([commands.length, rows.length, new Set(rows).size].some((length) => length !== units.length)) {
    throw new InputError('its commands do not match its units.');
  }
  const orders = rows.map((row, place): Order => {
    const stored = commands[row];
    const command = typeof stored === 'number' ? knownCommands[stored] : stored;
    if (command === undefined) throw new InputError('a command is unknown.');
    const message = messages?.[place];
    return typeof message === 'string'
      ? { unit: units[row]!, command, message }
      : { unit: units[row]!, command };
  });
  return { orders, asked, ...notes };
}

export function turnDecoder(header: Header): (record: unknown, turn: number) => Turn {
  const decodeEvents = eventDecoder(header.eventTypes);
  return (record, turn) => {
    const [answers, runs, annexes] = validate(turnSchema, record, 'its record');
    if (answers.length !== header.players.length) throw new InputError('it lacks an answer for each player.');
    return {
      turn,
      answers: answers.map((answer, player) =>
        decodeAnswer(answer, annexes[player] ?? null, header.commands),
      ),
      events: decodeEvents(runs),
    };
  };
}
