import { rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import type { Recording } from '../../engine/game/game.ts';
import { drawSeed } from '../../engine/game/random.ts';
import type { Bot } from '../../engine/match/bot.ts';
import { playMatch } from '../../engine/match/play.ts';
import { resolveRules } from '../../engine/match/rules.ts';
import { loadBots } from '../../engine/node/bots/load-bot.ts';
import type { Contest } from '../../engine/node/contest/contest.ts';
import { FileStamps } from '../../engine/node/file-stamps.ts';
import { isFile } from '../../engine/node/files.ts';
import { isContest, openGame } from '../../engine/node/game-file.ts';
import { PARTIAL } from '../../engine/node/partial-file.ts';
import { loadStage, ruleOverrides } from '../../engine/node/stage-files.ts';
import { diffReplays } from '../../engine/replay/diff.ts';
import { InputError } from '../../formats/errors.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { parseSeed } from '../../formats/seed.ts';
import type { ViewServer } from '../../viewer/app/node/server.ts';
import {
  addRecordFlags,
  addRuleFlags,
  GAME_HELP,
  type RecordFlags,
  type RuleFlags,
  runOptionsOf,
  wholeNumber,
  withFlags,
} from '../support/flags.ts';
import { awaitMatch, recordAndReport } from '../support/result.ts';
import { serveReplays } from '../support/serve.ts';
import { tell, warn } from '../support/terminal.ts';

interface PlayFlags extends RecordFlags, RuleFlags {
  seed?: string;
  map?: string;
  scenario?: string;
  out?: string;
  watch?: boolean;
  port?: number;
}

/** Polling also sees editors that save by renaming, and folders that are mounted from elsewhere. */
const POLL_MS = 100;

/** Waits until one of the files differs from its stamp, and all have come to rest. */
async function nextSave(read: FileStamps): Promise<void> {
  const wait = (): Promise<void> => delay(POLL_MS, undefined, { ref: false });
  while (!read.changed) await wait();
  // An editor may write a file in several steps.
  for (let seen: FileStamps | undefined; !seen || seen.changed; await wait())
    seen = new FileStamps(read.files);
}

class Abandoned extends Error {}

/** Once the source is saved, its match ends at once, even if the bot would never answer. */
function untilSaved(bot: Bot, saved: Promise<void>): Bot {
  const abandoned = saved.then(() => Promise.reject(new Abandoned()));
  abandoned.catch(() => undefined);
  return {
    ...bot,
    async start(game, seat) {
      const player = await bot.start(game, seat);
      return {
        ask(question) {
          const asked = player.ask(question);
          return 'then' in asked ? Promise.race([abandoned, asked]) : asked;
        },
        close: () => player.close?.(),
      };
    },
  };
}

function describeChange(previous: Recording | undefined, latest: Recording): string {
  if (!previous) return 'Save a source file to play the same match again.';
  const parting = diffReplays(previous, latest);
  return parting ? `The match changed from turn ${parting.turn} on.` : 'The match is the same as before.';
}

async function play(name: string, sources: string[], given: PlayFlags): Promise<void> {
  const { game, gameFile } = await openGame(name, given.gameFile ?? given.contestFile);
  const flags = { ...given, gameFile: isContest(game) ? undefined : gameFile };
  const stageSource = flags.map ?? flags.scenario;
  // Chosen once, so that --watch plays the same match into the same file.
  let { seed, out } = flags;
  let server: ViewServer | undefined;
  let latest: Recording | undefined;
  let saved: Promise<void> | undefined;

  const show = async (path: string): Promise<void> => {
    out = path;
    server ??= await serveReplays([], flags);
    server.setFiles([path]);
    server.status = { isPlaying: flags.watch };
  };

  /** Each file goes into `inputs` before it is read, so that it is watched even if it has an error. */
  const playOnce = async (inputs: FileStamps): Promise<void> => {
    for (const file of [stageSource, flags.rules]) if (file !== undefined) inputs.add(file);
    const rules = ruleOverrides(game, flags);
    const stage =
      stageSource === undefined ? undefined : loadStage(game, stageSource, resolveRules(game, ...rules));
    const bots = await loadBots(game, sources, inputs.add);
    if (flags.watch && !inputs.files.some(isFile))
      throw new InputError('--watch needs a file to watch, such as the source of a bot.');
    const next = (saved = flags.watch ? nextSave(inputs) : undefined);
    const options = runOptionsOf(flags);
    const playElsewhere = async (contest: Contest): Promise<Replay> => {
      resolveRules(contest, ...rules);
      seed ??= String(drawSeed());
      const { playContest } = await import('../../engine/node/contest/play-contest.ts');
      const interruption = next?.then(() => new Abandoned());
      return (
        await playContest(contest, { ...options, bots, seed: parseSeed(seed), interruption, onWarning: warn })
      ).replay();
    };
    const match = isContest(game)
      ? await awaitMatch({ ...flags, out }, () => playElsewhere(game))
      : playMatch({
          game,
          bots: next ? bots.map((bot) => untilSaved(bot, next)) : bots,
          seed,
          rules,
          ...stage,
          ...options,
        });
    seed = match.header.seed ?? undefined;
    const onStart = flags.open || flags.watch ? show : undefined;
    latest = (await recordAndReport(match, { ...flags, out }, onStart)).recording;
  };
  if (!flags.watch) return playOnce(new FileStamps());

  for (;;) {
    const inputs = new FileStamps();
    const previous = latest;
    saved = undefined;
    try {
      await playOnce(inputs);
      tell(describeChange(previous, latest!));
      if (server) server.status = {};
    } catch (error) {
      if (error instanceof Abandoned) {
        if (!isContest(game)) rmSync(out + PARTIAL, { force: true });
        tell('A source was saved, so the match starts anew.');
        continue;
      }
      // At the start, only what a save can mend is worth waiting for.
      if (!(error instanceof InputError) || (!server && !(error.file && inputs.files.some(isFile))))
        throw error;
      tell(error.message);
      server ??= await serveReplays([], flags);
      server.status = { problem: error.message };
      tell(`${latest ? 'The last replay stays. ' : ''}Waiting for the next save.`);
    }
    await (saved ?? nextSave(inputs));
    if (server) server.status = { isPlaying: true };
  }
}

export function define(command: Command): void {
  addRecordFlags(
    addRuleFlags(
      command
        .argument('<game>', GAME_HELP)
        .argument(
          '[bots...]',
          'for each player: a built-in bot, a source file, a command line, or module:FILE',
        )
        .option('--seed <n>', 'a signed 64-bit integer (default: drawn)')
        .option('--map <name|file>', 'start on this map')
        .addOption(
          new Option('--scenario <file>', 'start from a text board with scripted commands').conflicts('map'),
        )
        .option(
          '--out <file>',
          'where to save the replay (default: a new file named after the game and seed)',
        )
        .option('--watch', "play again whenever a bot's source is saved, and keep the viewer up to date")
        .option('--port <n>', "the viewer's port, for --open and --watch", wholeNumber(0, 65_535)),
    ),
  ).action(withFlags(play));
}
