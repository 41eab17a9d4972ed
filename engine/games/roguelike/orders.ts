import { InputError } from '../../../formats/errors.ts';
import { quote } from '../../../formats/text.ts';
import type { Directive } from '../../game/game.ts';
import type { Point } from './board.ts';
import type { RogueEvent } from './events.ts';

export interface HeroOrder extends Point {
  /** An attack id, or null for a `MOVE`. */
  attack: number | null;
}

const SHAPES: Readonly<Record<string, string[]>> = { MOVE: ['x', 'y'], ATTACK: ['id', 'x', 'y'] };

function readDirective(text: string): Directive {
  const [word = '', ...words] = text.split(/\s+/);
  const verb = word.toUpperCase();
  const shape = SHAPES[verb];
  if (!shape)
    throw new InputError(`${quote(word, 30)} is not MOVE or ATTACK. Debug output belongs on stderr.`);
  const numbers = shape.map((name, index) => {
    const number = words[index] ?? '';
    if (/^[+-]?\d+$/.test(number)) return BigInt(number);
    const fault = number ? `${quote(number, 30)} is not a whole number` : `${name} is missing`;
    throw new InputError(`In ${quote(text, 40)}, ${fault}. Write ${verb} ${shape.join(' ')}.`);
  });
  const command = [verb, ...numbers].join(' ');
  const message = words.slice(shape.length).join(' ');
  return message ? { command, message } : { command };
}

/** A bot's line as its orders, each in the one spelling. */
export function readPlan(line: string): Directive[] {
  const parts = line.split(';').flatMap((part) => part.trim() || []);
  if (parts.length === 0) throw new InputError('It has no order. To wait, MOVE to the cell of the hero.');
  return parts.map(readDirective);
}

export function orderOf(command: string): HeroOrder {
  const numbers = readDirective(command).command.split(' ').slice(1).map(Number);
  return { y: numbers.pop()!, x: numbers.pop()!, attack: numbers.pop() ?? null };
}

export function commandOf({ attack, x, y }: HeroOrder): string {
  return attack === null ? `MOVE ${x} ${y}` : `ATTACK ${attack} ${x} ${y}`;
}

/** Whether the order that just ran, and left the hero here, runs again on the next turn. */
export function goesOn(command: string, hero: Point, events: readonly RogueEvent[]): boolean {
  const { attack, x, y } = orderOf(command);
  return attack === null && (hero.x !== x || hero.y !== y) && !events.some(({ type }) => type === 'refusal');
}
