import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { InputError } from '../../../formats/errors.ts';
import { MIB } from '../../../formats/limits.ts';
import { errorCode } from '../files.ts';

const COMPILE_LIMIT_S = 300;
const QUOTED_LINES = 30;

/** A bot that is ready to start. */
export interface Program {
  argv: string[];
  /** The sources that it was made from. */
  files: string[];
  /** Of their content. */
  fingerprint: string;
}

export function compileError(path: string, output: string): InputError {
  const lines = output.trimEnd().split('\n');
  const more = lines.length > QUOTED_LINES ? [`… and ${lines.length - QUOTED_LINES} more lines`] : [];
  return new InputError([`${path} does not compile:`, ...lines.slice(0, QUOTED_LINES), ...more].join('\n'));
}

/** Runs the first of these programs that is installed on the bot at `path`, and gives its stdout. */
export async function runTool(
  path: string,
  programs: readonly string[],
  args: readonly string[],
): Promise<string> {
  for (const program of programs) {
    try {
      const options = { maxBuffer: 64 * MIB, timeout: COMPILE_LIMIT_S * 1000, windowsHide: true };
      return (await promisify(execFile)(program, args, options)).stdout;
    } catch (error) {
      if (errorCode(error) === 'ENOENT') continue;
      const { stderr, killed, message } = error as Error & { stderr?: string; killed?: boolean };
      throw compileError(
        path,
        killed ? `${program} took more than ${COMPILE_LIMIT_S} s.` : stderr || message,
      );
    }
  }
  throw new InputError(
    `${path} needs ${programs.join(' or ')}, which is not on the PATH. Install it and try again.`,
  );
}
