import type { Command } from 'commander';
import { fewestPlayers } from '../../engine/game/players.ts';
import { disqualifications } from '../../engine/match/disqualification.ts';
import { playMatch } from '../../engine/match/play.ts';
import { loadBots } from '../../engine/node/bots/load-bot.ts';
import { openGameWithRules } from '../../engine/node/game-file.ts';
import { PendingFile } from '../../engine/node/output.ts';
import { recordMatch } from '../../engine/node/replay-files.ts';
import { ruleOverrides } from '../../engine/node/stage-files.ts';
import { gameLog, isGameLog, rankedResult, readRefereeCall, toolScores } from '../../formats/arena-tools.ts';
import {
  addRuleFlags,
  addTimeFlags,
  FORCE,
  type RuleFlags,
  type TimeFlags,
  timeScaleOf,
  withFlags,
} from '../support/flags.ts';
import { print, printJson } from '../support/terminal.ts';

interface RefereeFlags extends TimeFlags, RuleFlags {
  json?: boolean;
  out?: string;
  force?: boolean;
}

/** The tools take anything on stderr for a fault, so not even warnings go there. */
async function referee(id: string, words: string[], flags: RefereeFlags): Promise<void> {
  const game = await openGameWithRules(id);
  const { bots: sources, seed, logFile } = readRefereeCall(words, fewestPlayers(game), game.players);
  const bots = await loadBots(game, sources);
  const { force } = flags;
  const log =
    logFile === undefined
      ? undefined
      : new PendingFile(logFile, { kind: 'text', canMakeAgain: isGameLog }, { force });
  const rules = ruleOverrides(game, flags);
  const match = playMatch({ game, bots, seed, rules, timeScale: timeScaleOf(flags) });
  const replay = await (flags.out ? recordMatch(match, flags.out, { force }) : match.finish());

  const failures = disqualifications(replay);
  const scores = toolScores(replay.result!, failures.map(Boolean));
  log?.commit(JSON.stringify(gameLog(replay, scores, failures)));
  if (flags.json) printJson(rankedResult(replay, scores, failures));
  else print([...scores, `seed=${replay.header.seed}`].join('\n'));
}

const TOOL_FLAGS = `
The flags that those tools pass:
  -p1 <bot>, -p2 <bot>   the players
  -d seed=<n>, -seed <n> the seed (default: drawn)
  -l <file>              write the scores, the bots' stderr and their failures here, as JSON
  -league <n>, -s        ignored`;

export function define(command: Command): void {
  command
    .usage('<game> -p1 <bot> -p2 <bot> [options]')
    .argument('<game>', 'the id of the game')
    // Long flags with a single dash are beyond commander, so it hands them on.
    .argument('[flags...]')
    .allowUnknownOption()
    .option('--json', 'print ranks and errors as JSON, for psyleague and cgarena')
    .option('--out <file>', 'save the replay')
    .option(...FORCE)
    .addHelpText('after', TOOL_FLAGS);
  addTimeFlags(addRuleFlags(command)).action(withFlags(referee));
}
