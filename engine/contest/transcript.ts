/**
 * Another referee's log has the answers that it took, frame by frame, but no input. A transcript has all that passed
 * between it and a bot, in order, but no frames. This joins the two.
 */

import type { CodinGameReplay, Speech } from '../../formats/codingame/replay-file.ts';
import type { Failure } from '../match/bot.ts';

export interface Piece {
  stream: 'input' | 'output' | 'stderr';
  text: string;
  ms: number;
}

export interface Transcript {
  pieces: Piece[];
  /** If the bot ended before the referee did: how, to follow the word "it". */
  ending?: string;
  /** The end of its stderr, to follow a sentence. */
  lastWords: string;
  /** In a fork, how the seat failed on one of the turns that stand. */
  failure?: Failure;
}

/** One question to a bot, and what came of it. */
interface Exchange {
  frame: number;
  /** How many lines the referee took: on this question, and on all up to it. Infinite where it took no answer. */
  lines: number;
  linesSoFar: number;
  input: string;
  stderr: string;
  askedMs?: number;
  answeredMs?: number;
  /** No frame of the log is left for it. */
  isUnlikely?: boolean;
}

/** Of an answer as a replay holds it, without its last line feed. */
export function countLines(output: string | undefined): number {
  return output === undefined ? 0 : output.split('\n').length;
}

/** The questions that the bot answered, and one more that it may not have. */
function listQuestions({ speech, views }: CodinGameReplay, player: number): Exchange[] {
  let linesSoFar = 0;
  const answered = speech[player]!.flatMap(({ stdout }, frame) => {
    if (stdout === null) return [];
    const lines = stdout === '' ? 0 : countLines(stdout.replace(/\n$/, ''));
    return { frame, lines, linesSoFar: (linesSoFar += lines), input: '', stderr: '' };
  });
  const after = answered.at(-1)?.frame ?? 0;
  const silent = views.findIndex(
    (_, frame) => frame > after && speech.every((own) => (own[frame]?.stdout ?? null) === null),
  );
  const frame = silent >= 0 ? silent : Math.min(after + 1, views.length - 1);
  const open = { frame, lines: Infinity, linesSoFar: Infinity, input: '', stderr: '' };
  return [...answered, { ...open, isUnlikely: silent < 0 }];
}

/** The pieces of input that are the first since the bot printed. */
function findBursts(pieces: readonly Piece[]): Set<Piece> {
  const talk = pieces.filter(({ stream }) => stream !== 'stderr');
  return new Set(
    talk.filter(({ stream }, index) => stream === 'input' && talk[index - 1]?.stream !== 'input'),
  );
}

/** Input starts the next question once the current one has its own input and its whole answer. */
function fillQuestions(questions: readonly Exchange[], pieces: readonly Piece[]): void {
  let [current, printed] = [0, 0];
  const bursts = findBursts(pieces);
  // A line too many answers a question before its input is whole. So input that follows input is more of the same
  // question, unless the bursts still to come are too few for the questions.
  const lacksBursts = (): boolean =>
    bursts.size <
    questions.slice(current + 1).filter(({ lines, isUnlikely }) => lines > 0 && !isUnlikely).length;
  for (const [index, piece] of pieces.entries()) {
    const { stream, text, ms } = piece;
    if (stream === 'input') {
      const { input, lines, linesSoFar } = questions[current]!;
      const isBurst = bursts.delete(piece);
      if (input !== '' && printed >= linesSoFar && (isBurst || lines === 0 || lacksBursts())) current++;
      // A question that takes no answer may arrive in one piece with the next, which the bot then answers.
      const next = pieces.slice(index + 1, index + 3).find((later) => later.stream !== 'stderr');
      while (questions[current]!.lines === 0 && next?.stream === 'output') current++;
      questions[current]!.input += text;
      questions[current]!.askedMs = ms;
    }
    const question = questions[current]!;
    if (stream === 'stderr') question.stderr += text;
    if (stream !== 'output') continue;
    printed += text.split('\n').length - 1;
    if (printed >= question.linesSoFar) question.answeredMs ??= ms;
  }
}

/** The referee calls every failure a timeout, and some games give negative scores in fair play. */
function findFailure(
  log: CodinGameReplay,
  player: number,
  questions: Exchange[],
  { ending, lastWords }: Transcript,
  late: string,
): Failure | undefined {
  const scores = log.scores!;
  const score = scores[player]!;
  const open = questions.at(-1)!;
  if (open.input !== '') {
    if (ending) return { reason: 'crashed', detail: `It ${ending} before it had answered.${lastWords}` };
    // Some referees send a last input, and wait for no answer.
    if (score >= 0 && scores.every((other) => other <= score)) return undefined;
    const cause = late === '' ? ' Either it is too slow, or it did not flush stdout.' : '';
    return { reason: 'timeout', detail: `The referee got no whole answer in time.${cause}${lastWords}` };
  }
  const last = questions.at(-2)?.frame ?? 0;
  const marker = [...log.markers]
    .flatMap(([frame, markers]) => (frame >= last ? markers : []))
    .find((each) => each.player === player);
  if (score >= 0 || !marker) return undefined;
  return {
    reason: 'invalid-command',
    detail: `The referee put it out: ${marker.text.replace(/\$\d+ ?/g, '')}`,
  };
}

/** What one player read, printed and logged on each frame, and how it failed if it did. The log must have scores. */
export function cutIntoFrames(log: CodinGameReplay, player: number, transcript: Transcript): Speech[] {
  const questions = listQuestions(log, player);
  fillQuestions(questions, transcript.pieces);
  const printed = transcript.pieces.flatMap(({ stream, text }) => (stream === 'output' ? text : [])).join('');
  const lines = printed.split(/(?<=\n)/);
  const late = lines.slice(questions.at(-2)?.linesSoFar ?? 0).join('');
  const failure = transcript.failure ?? findFailure(log, player, questions, transcript, late);
  const frames = log.views.map((): Speech => ({ stdout: null, stderr: null }));
  const open = questions.pop()!;
  for (const { frame, input, stderr, askedMs, answeredMs = askedMs, lines: count, linesSoFar } of questions) {
    const micros =
      askedMs === undefined ? undefined : Math.max(0, Math.round(1000 * (answeredMs! - askedMs)));
    frames[frame] = {
      input,
      stdout: lines.slice(linesSoFar - count, linesSoFar).join('') || null,
      stderr,
      micros,
    };
  }
  const last = questions.at(-1)?.frame;
  // A last input that has no frame of its own is no question.
  const isAsked = (open.input !== '' || open.stderr !== '') && open.frame !== last;
  if (isAsked) frames[open.frame] = { input: open.input, stdout: late || null, stderr: open.stderr };
  if (failure) frames[isAsked ? open.frame : last!]!.failure = failure;
  return frames;
}
