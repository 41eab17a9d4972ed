import { InputError } from './errors.ts';
import { quote } from './text.ts';

/** The whole numbers on a line of a bot's input. */
export function parseNumbers(line: string, count: number, min = -Infinity): number[] {
  const numbers = (line.match(/\S+/g) ?? []).map(Number);
  if (numbers.length === count && numbers.every((number) => Number.isInteger(number) && number >= min))
    return numbers;
  throw new InputError(`The input line ${quote(line)} should hold ${count} of the protocol's numbers.`);
}
