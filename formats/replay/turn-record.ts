import { InputError } from '../errors.ts';
import { validate } from '../validate.ts';
import { fromDifferences, isWholeText, toDifferences } from './columns.ts';
import { EventCodec } from './event-runs.ts';
import type { Answer, Header, Order, Turn } from './model.ts';
import { type TurnRecord, turnSchema } from './schema.ts';

type AnswerRecord = TurnRecord[0][number];
type AnnexRecord = TurnRecord[2][number];

function byId(orders: readonly Order[]): Order[] {
  return orders.toSorted((a, b) => a.unit - b.unit);
}

/** The ids that are in one list but not in the other, ascending. */
function symmetricDifference(a: readonly number[], b: readonly number[]): number[] {
  const ids = new Set(a);
  for (const id of b) if (!ids.delete(id)) ids.add(id);
  return [...ids].sort((x, y) => x - y);
}

const ANNEX_FIELDS = [
  'micros',
  'limitMs',
  'input',
  'output',
  'stderr',
  'failure',
  'unread',
  'rerun',
] as const;

function encodeAnnex(answer: Answer): AnnexRecord {
  const { orders } = answer;
  const present = ANNEX_FIELDS.filter((field) => answer[field] !== undefined);
  const entries: [string, unknown][] = present.map((field) => [field, answer[field]]);
  if (orders.some(({ message }) => message !== undefined))
    entries.push(['messages', orders.map(({ message }) => message ?? null)]);
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

/** Turns a replay's turns into records, or back, one after the other. */
export class TurnCodec {
  private readonly events: EventCodec;
  /** Each player's units on the latest turn. A record holds only those that came or went. */
  private readonly units: number[][];

  constructor(private readonly header: Header) {
    this.events = new EventCodec(header.eventTypes);
    this.units = header.players.map(() => []);
  }

  encode({ answers, events }: Turn): TurnRecord {
    return [
      answers.map((answer, player) => this.encodeAnswer(answer, player)),
      this.events.encode(events, byId(answers.flatMap(({ orders }) => orders))),
      answers.map(encodeAnnex),
    ];
  }

  decode(record: unknown, turn: number): Turn {
    const [answerRecords, runs, annexes] = validate(turnSchema, record, 'its record');
    if (answerRecords.length !== this.units.length)
      throw new InputError('it lacks an answer for each player.');
    const answers = answerRecords.map((answer, player) =>
      this.decodeAnswer(answer, annexes[player] ?? null, player),
    );
    return { turn, answers, events: this.events.decode(runs, byId(answers.flatMap(({ orders }) => orders))) };
  }

  /** Commands go by unit id and the action order stands apart, so that its randomness is paid for only once. */
  private encodeAnswer({ orders, asked }: Answer, player: number): AnswerRecord {
    const { commands } = this.header;
    if (!orders.every(({ command }) => isWholeText(command)))
      throw new InputError('A command holds half of a character.');
    const sorted = byId(orders);
    const rows = new Map(sorted.map((order, row) => [order, row]));
    const actionOrder = orders.map((order) => rows.get(order)!);
    const previous = this.units[player]!;
    this.units[player] = sorted.map(({ unit }) => unit);
    return [
      toDifferences(symmetricDifference(previous, this.units[player])),
      sorted.map(({ command }) => (commands.includes(command) ? commands.indexOf(command) : command)),
      actionOrder.every((row, place) => row === place) ? null : actionOrder,
      asked,
    ];
  }

  private decodeAnswer(
    [changes, commands, actionOrder, asked]: AnswerRecord,
    annex: AnnexRecord,
    player: number,
  ): Answer {
    const { messages, ...notes } = annex ?? {};
    const units = (this.units[player] = symmetricDifference(this.units[player]!, fromDifferences(changes)));
    const rows = actionOrder ?? [...units.keys()];
    if ([commands.length, rows.length, new Set(rows).size].some((length) => length !== units.length)) {
      throw new InputError('its commands do not match its units.');
    }
    const orders = rows.map((row, place): Order => {
      const stored = commands[row];
      const command = typeof stored === 'number' ? this.header.commands[stored] : stored;
      if (command === undefined) throw new InputError('a command is unknown.');
      const message = messages?.[place];
      return typeof message === 'string'
        ? { unit: units[row]!, command, message }
        : { unit: units[row]!, command };
    });
    return { orders, asked, ...notes };
  }
}
