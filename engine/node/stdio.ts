import { readSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

/** A bot's error with only the frames of the bot's own code. */
export function ownStack(error: unknown): string {
  const text = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return text
    .split('\n')
    .filter((line) => !/^\s+at .*(\bnode:|\.entry\.js:|[\da-f]{32}[/\\]bot\.cjs:)/.test(line))
    .join('\n');
}

const STDIN = 0;
const pause = new Int32Array(new SharedArrayBuffer(4));

/** Whoever started us may have made the pipe non-blocking. */
function retryWhileBlocked(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code === 'EPIPE') process.exit();
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(pause, 0, 0, 1);
    }
  }
}

/** Bots loop without ever returning to the event loop, so their output must be written at once. */
export function writeNow(file: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length;) done += retryWhileBlocked(() => writeSync(file, bytes, done));
}

/** Gives a blocking `readLine` on stdin. The end of the input ends the process, as the match is then over. */
export function stdinLines(): () => string {
  const chunk = Buffer.alloc(1 << 16);
  const decoder = new StringDecoder('utf8');
  let lines: string[] = [];
  let next = 0;
  let unfinished = '';
  return () => {
    while (next === lines.length) {
      const count = retryWhileBlocked(() => readSync(STDIN, chunk));
      if (count === 0 && unfinished === '') process.exit();
      lines = (unfinished + (count === 0 ? '\n' : decoder.write(chunk.subarray(0, count)))).split(/\r?\n/);
      unfinished = lines.pop()!;
      next = 0;
    }
    return lines[next++]!;
  };
}
