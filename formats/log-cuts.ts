// Part of a drawing line would draw the wrong thing, or pass for a log line, so logs are cut between lines.

const MARKED_LINES = /^@[a-z]+(?!\S).*\r?\n?/gm;

/** Such as `@heat 1 2 3`. The word need not be a known one. */
export function isMarkedLine(line: string): boolean {
  return line.search(MARKED_LINES) === 0;
}

/** The line that stands where a log was cut. */
export function cutMark(characters: number): string {
  return `[${characters} characters left out]\n`;
}

export function isCutMark(line: string): boolean {
  return /^\[\d+ characters left out\]$/.test(line);
}

/** Of a piece of a line, which may stop inside its first word. */
function mayBeMarked(line: string): boolean {
  return line.trimStart().startsWith('@');
}

/** Drawings and other marked lines have more room than the rest of a log. */
export function withoutMarkedLines(text: string): string {
  return text.replace(MARKED_LINES, '');
}

/** How much of the text fits, if only the lines that are not marked count. */
export function lengthWithin(text: string, room: number): number {
  let end = room;
  for (const { 0: line, index } of text.length > room ? text.matchAll(MARKED_LINES) : []) {
    if (index >= end) break;
    end += line.length;
  }
  return Math.min(end, text.length);
}

/** What to keep of text whose end was cut off: its whole lines, or else the start of its only one. */
export function upToLastLine(head: string): string {
  const end = Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r')) + 1;
  if (end > 0 || mayBeMarked(head)) return head.slice(0, end);
  // Half of a surrogate pair cannot be stored as UTF-8.
  return head.replace(/[\ud800-\udbff]$/, '');
}

/** What to keep of `text` when only its end, `tail`, fits: whole lines, or else the end of its last one. */
export function lastLines(text: string, tail: string): string {
  const lines = afterFirstLine(tail);
  if (lines !== '') return lines;
  const before = text.slice(0, -tail.length);
  const line = text.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1);
  return mayBeMarked(line) || mayBeMarked(tail) ? '' : tail;
}

/** What to keep of text whose start was cut off: all after its first line ending. */
export function afterFirstLine(tail: string): string {
  return tail.replace(/^[^\r\n]*(\r\n|\r|\n)?/, '');
}
