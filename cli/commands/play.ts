import { rmSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Recording } from '../../engine/game/game.ts';
import { drawSeed } from '../../engine/game/random.ts';
import { playMatch } from '../../engine/match/play.ts';
import { resolveRules } from '../../engine/match/rules.ts';
import { loadBots } from '../../engine/node/bots/load-bot.ts';
import type { Contest } from '../../engine/node/contest/contest.ts';
import { isContest, openGame } from '../../engine/node/game-file.ts';
import { PARTIAL } from '../../engine/node/partial-file.ts';
import { loadStage, ruleOverrides } from '../../engine/node/stage-files.ts';
import { diffReplays } from '../../engine/replay/diff.ts';
import type { Replay } from '../../formats/replay/model.ts';
import { parseSeed } from '../../formats/seed.ts';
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
import { warn } from '../support/terminal.ts';
import { Abandoned, type Run, runOnSaves, untilSaved } from '../support/watch.ts';

interface PlayFlags extends RecordFlags, RuleFlags {
  seed?: string;
  map?: string;
  scenario?: string;
  out?: string;
  watch?: boolean;
  port?: number;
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
  let latest: Recording | undefined;

  const playOnce = async ({ inputs, startWatching, show }: Run): Promise<string> => {
    for (const file of [stageSource, flags.rules]) if (file !== undefined) inputs.add(file);
    const rules = ruleOverrides(game, flags);
    const stage =
      stageSource === undefined ? undefined : loadStage(game, stageSource, resolveRules(game, ...rules));
    const bots = await loadBots(game, sources, inputs.add);
    const next = startWatching();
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
          bots: bots.map((bot) => untilSaved(bot, next)),
          seed,
          rules,
          ...stage,
          ...options,
        });
    seed = match.header.seed ?? undefined;
    const onStart = show && ((path: string) => show((out = path)));
    const previous = latest;
    try {
      latest = (await recordAndReport(match, { ...flags, out }, onStart)).recording;
    } catch (error) {
      if (error instanceof Abandoned) rmSync(out + PARTIAL, { force: true });
      throw error;
    }
    return flags.watch ? describeChange(previous, latest) : '';
  };
  await runOnSaves(flags, playOnce);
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
