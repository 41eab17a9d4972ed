import type { CodinGameReplay } from '../../../../formats/codingame/replay-file.ts';
import type { Header, Turn } from '../../../../formats/replay/model.ts';
import { quote, splitLines } from '../../../../formats/text.ts';
import type { Failure, Question, Reply } from '../../../match/bot.ts';
import { AnnexBudget } from '../../../match/seat.ts';

/** The referee's last words about a player's failure. */
function complaintAbout({ summaries, names }: CodinGameReplay, player: number): string | undefined {
  return summaries
    .slice(-3)
    .flatMap((summary) => splitLines(summary.slice(0, 10_000)))
    .findLast((line) => line.includes(`$${player}`) && /time ?out|timed out|invalid|disqualif/i.test(line))
    ?.replace(/\$(\d)/g, (mark, index: string) => names[Number(index)] ?? mark);
}

export function hasFailed(file: CodinGameReplay, player: number): boolean {
  return (file.scores?.[player] ?? 0) < 0 || complaintAbout(file, player) !== undefined;
}

export function failureOf(file: CodinGameReplay, player: number): Failure {
  const complaint = complaintAbout(file, player);
  const reason = complaint && /invalid/i.test(complaint) ? 'invalid-command' : 'timeout';
  return {
    reason,
    detail: complaint ? `CodinGame says: ${quote(complaint, 300)}` : 'CodinGame counted it as failed.',
  };
}

/** Gives each turn what its bots logged after the key frame before it. `keyFrames` starts with the first board's. */
export function withStderr(
  header: Header,
  turns: readonly Turn[],
  { speech }: CodinGameReplay,
  keyFrames: readonly number[],
): Turn[] {
  const budgets = header.players.map(() => new AnnexBudget(header));
  return turns.map((turn, index) => {
    const from = index === 0 ? 0 : keyFrames[index]! + 1;
    const to = index === turns.length - 1 ? undefined : keyFrames[index + 1]! + 1;
    const answers = turn.answers.map((answer, player) => {
      const stderr = speech[player]!.slice(from, to)
        .map((frame) => frame.stderr ?? '')
        .join('');
      return stderr
        ? { ...answer, stderr: budgets[player]!.trimStderr(stderr, index === turns.length - 1) }
        : answer;
    });
    return { ...turn, answers };
  });
}

/** Gives a bot's recorded output back, turn by turn. */
export class RecordedBot {
  private readonly answers: { lines: string[]; stderr: string }[] = [];
  private next = 0;
  /** What it wrote to stderr after its last answer. */
  private lastWords = '';

  constructor({ speech }: CodinGameReplay, player: number) {
    for (const { stdout, stderr } of speech[player] ?? []) {
      this.lastWords += stderr ?? '';
      if (stdout === null) continue;
      this.answers.push({ lines: splitLines(stdout), stderr: this.lastWords });
      this.lastWords = '';
    }
  }

  get length(): number {
    return this.answers.length;
  }

  reply({ lineCount }: Pick<Question, 'lineCount'>): Reply {
    const answer = this.answers[this.next];
    // A bot without robots prints nothing, which is recorded as an empty text or not at all.
    if (lineCount === 0 && answer?.lines.some(Boolean)) return { lines: [] };
    this.next++;
    if (!answer) return { lines: [], stderr: this.next === this.length + 1 ? this.lastWords : '' };
    return { lines: answer.lines.slice(0, lineCount), stderr: answer.stderr };
  }
}
