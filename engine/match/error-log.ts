import { KIB } from '../../formats/limits.ts';
import { afterFirstLine, cutMark, isMarkedLine, lengthWithin, upToLastLine } from '../../formats/log-cuts.ts';
import { splitLines } from '../../formats/text.ts';

const TURN_LIMIT = 64 * KIB;
const WITH_MARKED_LINES = 320 * KIB;
/** The end of a turn's stderr is where a crash explains itself, so it is kept whatever else is cut. */
const TAIL = KIB;
const QUOTED_LINES = 12;
const QUOTED_WIDTH = 300;

function shortLine(line: string): string {
  if (line.length <= QUOTED_WIDTH) return line;
  return `${line.slice(0, QUOTED_WIDTH).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A bot's stderr, turn by turn. Past its limit, it keeps the first and last lines and counts the rest. */
export class ErrorLog {
  private head = '';
  private tail = '';
  private length = 0;
  /** The end of all turns together. */
  private latest = '';
  private startsInLine = false;

  push(text: string): void {
    const room = Math.max(0, WITH_MARKED_LINES - TAIL - this.head.length);
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-TAIL);
    this.length += text.length;
    this.latest += text;
    if (this.latest.length < 2 * TURN_LIMIT) return;
    this.latest = this.latest.slice(-TURN_LIMIT);
    this.startsInLine = true;
  }

  /** All that came since the last call. */
  take(): string {
    const { head, tail, length } = this;
    this.head = this.tail = '';
    this.length = 0;
    const fits = lengthWithin(head, TURN_LIMIT - TAIL);
    if (length <= fits + TAIL) return head + tail;
    const [start, end] = [upToLastLine(head.slice(0, fits)), afterFirstLine((head + tail).slice(-TAIL))];
    return start.replace(/[^\r\n]$/, '$&\n') + cutMark(length - start.length - end.length) + end;
  }

  /** To follow a sentence about a failure. */
  lastWords(): string {
    const lines = splitLines((this.startsInLine ? afterFirstLine(this.latest) : this.latest).trimEnd())
      .filter((line) => !isMarkedLine(line))
      .slice(-QUOTED_LINES);
    return lines.join('') === ''
      ? ''
      : ` Its stderr ended with:\n${lines.map((line) => `  ${shortLine(line)}`).join('\n')}`;
  }
}
