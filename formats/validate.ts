import * as v from 'valibot';
import { InputError } from './errors.ts';

export function integer(min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return v.custom<number>(
    (value) => typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max,
    ({ received }) => `must be a whole number from ${min} to ${max}, not ${received}`,
  );
}

/** The message of an issue whose schema has none of its own. */
const UNWORDED = '';

function explain(issue: v.BaseIssue<unknown>): string {
  if (issue.expected === 'never') return 'is unknown';
  if (issue.received === 'undefined') return 'is missing';
  if (issue.message !== UNWORDED) return issue.message;
  if (issue.type === 'picklist')
    return `must be ${issue.expected!.replace(/^\((.*)\)$/, 'one of $1').replaceAll(' | ', ', ')}, not ${issue.received}`;
  return `must be ${issue.expected}, not ${issue.received}`;
}

/** Checks untrusted data against a schema, and names the first thing that is wrong with it. */
export function validate<T>(schema: v.GenericSchema<unknown, T>, value: unknown, subject: string): T {
  const parsed = v.safeParse(schema, value, { abortEarly: true, message: () => UNWORDED });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const path = v.getDotPath(issue);
  throw new InputError(`${path ? `${path} in ${subject}` : subject} ${explain(issue)}`.slice(0, 300) + '.');
}
