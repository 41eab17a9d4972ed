import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseReport, SEED_PLACE } from '../../../formats/codingame/referee.ts';
import { type CodinGameReplay, readCodinGameReplay } from '../../../formats/codingame/replay-file.ts';
import { decodeText } from '../../../formats/decode-text.ts';
import { InputError } from '../../../formats/errors.ts';
import { KIB } from '../../../formats/limits.ts';
import { plural, quote } from '../../../formats/text.ts';
import { cutIntoFrames } from '../../contest/transcript.ts';
import { distinctNames } from '../../game/players.ts';
import type { Bot } from '../../match/bot.ts';
import { ErrorLog } from '../../match/error-log.ts';
import type { LoadedBot } from '../bots/load-bot.ts';
import { killTree, startProgram } from '../bots/processes.ts';
import { isFile, readBytes } from '../files.ts';
import { makeTemporaryFolder } from '../temporary-folder.ts';
import type { Contest } from './contest.ts';
import { type Opening, Relay, type RelayListener } from './relay.ts';

/** A referee that asks no bot for this long has hung. */
const SILENCE_SECONDS = 30;
/** For the last output of a referee that has ended, whose children may keep its pipes open. */
const LAST_OUTPUT_MS = 200;
/** Of the end of the referee's stdout. */
const REPORT_LENGTH = 64 * KIB;

export type ContestBot = Bot & Pick<LoadedBot, 'launch'>;

export interface RefereeRun {
  bots: readonly ContestBot[];
  seed: bigint;
  /** Multiplies the time that the referee may stay silent. It keeps the bots' limits itself. */
  timeScale?: number;
  /** Ends the match early, with the error that it gives. */
  interruption?: Promise<Error>;
  /** By player, in a fork. */
  openings?: readonly Opening[];
}

/** Node takes a longer delay for none at all. */
function timerMs(seconds: number): number {
  return Math.min(1000 * seconds, 2 ** 31 - 1);
}

/** Runs the referee to its end, and gives the end of what it printed. `connect` gives its last arguments. */
async function supervise(
  { title, referee }: Contest,
  silenceSeconds: number,
  connect: (listener: RelayListener) => Promise<string[]>,
): Promise<{ stdout: string; lastWords: string }> {
  let onError!: RelayListener['onError'];
  const failed = new Promise<never>((_, reject) => (onError = reject));
  // It may fail before the referee has started, when nothing waits for it yet.
  failed.catch(() => {});
  const args = await connect({ onError, onInput: () => void watchdog.refresh() });
  const running = await startProgram({ argv: [...referee.argv, ...args], cwd: referee.cwd });
  const log = new ErrorLog();
  const refuse = (cause: string): InputError =>
    new InputError(`The referee of ${title} ${cause}.${log.lastWords()}`);
  let stdout = '';
  running.stdin.on('error', () => {}).end();
  running.stdout
    .setEncoding('utf8')
    .on('data', (text: string) => (stdout = (stdout + text).slice(-REPORT_LENGTH)));
  running.stderr.setEncoding('utf8').on('data', (text: string) => log.push(text));
  const hang = `hangs: it has neither asked a bot nor ended for ${silenceSeconds} seconds (--time-scale gives it longer)`;
  const watchdog = setTimeout(() => onError(refuse(hang)), timerMs(silenceSeconds));
  try {
    await Promise.race([failed, new Promise((resolve) => running.child.once('exit', resolve))]);
  } finally {
    clearTimeout(watchdog);
    killTree(running.child);
    await Promise.race([running.closed, delay(LAST_OUTPUT_MS, undefined, { ref: false })]);
    for (const pipe of [running.stdout, running.stderr]) pipe.destroy();
  }
  if (running.child.exitCode !== 0) throw refuse(`failed: it ${running.ending()!}`);
  return { stdout, lastWords: log.lastWords() };
}

function readOutcome(
  { title, referee }: Contest,
  { stdout, lastWords }: { stdout: string; lastWords: string },
  logPath: string,
  { bots, seed }: RefereeRun,
): CodinGameReplay {
  const refuse = (cause: string): InputError => new InputError(`The referee of ${title} ${cause}`);
  const report = parseReport(stdout, bots.length);
  if (!report.scores) {
    const printed = stdout.trim() === '' ? 'nothing' : quote(stdout.trim().slice(-200), 200);
    throw refuse(
      `should print ${plural(bots.length, 'score')}, one a line, but printed ${printed}. It needs cg-brutaltester's command line.${lastWords}`,
    );
  }
  if (!isFile(logPath)) throw refuse('wrote no log, although -l asked for one.');
  let log: CodinGameReplay;
  try {
    log = readCodinGameReplay(decodeText(readBytes(logPath)));
  } catch (error) {
    throw error instanceof InputError ? refuse(`wrote a log that cannot be read. ${error.message}`) : error;
  }
  if (log.speech.length !== bots.length)
    throw refuse(`logged ${plural(log.speech.length, 'player')}, and not ${bots.length}.`);
  const used = report.seed ?? log.seed;
  if (used !== null && used !== String(seed)) {
    const other = referee.seed[0] === '-seed' ? `-d seed=${SEED_PLACE}` : `-seed ${SEED_PLACE}`;
    throw refuse(
      `ignores the seed: it was given ${seed}, and played ${quote(used)}. Describe it in a .json file with "seed": "${other}".`,
    );
  }
  return { ...log, names: distinctNames(bots), seed: String(seed), scores: report.scores };
}

/** Plays one match. It gives the referee's log, with all that each bot read, printed and logged. */
export async function runReferee(contest: Contest, run: RefereeRun): Promise<CodinGameReplay> {
  const { bots, seed, timeScale = 1, openings } = run;
  const silenceSeconds = SILENCE_SECONDS * Math.max(timeScale, 0.01);
  const { path: folder, remove: removeFolder } = makeTemporaryFolder();
  const logPath = join(folder, 'log.json');
  const relays: Relay[] = [];
  try {
    for (const [player, bot] of bots.entries()) {
      if (!bot.launch)
        throw new InputError(`${bot.name} is no process, so it cannot play under another referee.`);
      relays.push(new Relay(await bot.launch(), openings?.[player]));
    }
    for (const [player, { caughtUp }] of relays.entries()) {
      const seconds = silenceSeconds + (openings?.[player]!.turns.length ?? 0) * timeScale;
      if (await Promise.race([caughtUp.then(() => false), delay(timerMs(seconds), true, { ref: false })]))
        throw new InputError(`${bots[player]!.name} did not answer the input of the turns before the fork.`);
    }
    const printed = await supervise(contest, silenceSeconds, async (listener) => {
      void run.interruption?.then(listener.onError);
      const sockets = process.platform === 'win32' ? join('\\\\.\\pipe', folder) : folder;
      const commands = await Promise.all(
        relays.map((relay, player) => relay.listen(join(sockets, `${player}`), listener)),
      );
      return [
        ...commands.flatMap((command, player) => [`-p${player + 1}`, command]),
        ...contest.referee.seed.map((word) => word.replaceAll(SEED_PLACE, String(seed))),
        '-l',
        logPath,
      ];
    });
    const log = readOutcome(contest, printed, logPath, run);
    return { ...log, speech: relays.map((relay, player) => cutIntoFrames(log, player, relay.transcript())) };
  } finally {
    await Promise.all(relays.map((relay) => relay.close()));
    removeFolder();
  }
}
