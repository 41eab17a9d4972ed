import { join } from 'node:path';
import type { Keep } from '../../engine/arena/batch.ts';
import type { ArenaMap } from '../../engine/arena/schedule.ts';
import type { Hypotheses } from '../../engine/arena/sprt.ts';
import type { ArenaSummary } from '../../engine/arena/summary.ts';
import type { Game } from '../../engine/game/game.ts';
import { loadGame } from '../../engine/games/registry.ts';
import { rulesFor } from '../../engine/match/rules.ts';
import { listApplicants } from '../../engine/node/arena/roster.ts';
import { bundledMaps, mapsIn } from '../../engine/node/stage-files.ts';
import { runArena } from '../../entries/node.ts';
import { plural } from '../../formats/text.ts';
import { describeArena } from '../support/arena-text.ts';
import { progressBar } from '../support/progress.ts';
import { ruleOverrides } from '../support/rules.ts';
import { print, printJson, tell, warn } from '../support/terminal.ts';
import { type GameFlag, type RuleFlags, type TimeFlags, timeScaleOf } from '../usage/flags.ts';

const DEFAULT_MATCHES = 100;
const DEFAULT_SPRT_MATCHES = 20_000;

export interface ArenaFlags extends TimeFlags, RuleFlags, GameFlag {
  against?: string[];
  skipBroken?: boolean;
  sandbox?: boolean;
  keep?: Keep;
  matches?: number;
  maps?: string;
  jobs?: number;
  seed?: string;
  sprt?: boolean;
  sprtElo: Hypotheses;
  dir?: string;
  queue?: string;
  json?: boolean;
}

/** Any flag that speaks of seeds or of many matches asks for the boards that seeds give. */
function chooseMaps(
  game: Game,
  seats: number,
  flags: ArenaFlags,
  overrides: object[],
): ArenaMap[] | undefined {
  // The arena refuses these, which says more than a complaint about one of the files.
  if (flags.maps !== undefined && seats > 1) return [];
  if (flags.maps !== undefined) return mapsIn(flags.maps, game, rulesFor(game, ...overrides));
  const wantsSeeds = seats > 1 || flags.matches || flags.seed || flags.sprt;
  return wantsSeeds ? undefined : bundledMaps(game);
}

export async function arena(id: string, bots: string[], flags: ArenaFlags): Promise<void> {
  const { seed, jobs, dir, queue, gameFile, against, skipBroken, keep } = flags;
  const game = await loadGame(id);
  const rules = ruleOverrides(game, flags);
  const sources = listApplicants(game, { bots, against }).map(({ source }) => source);
  const maps = chooseMaps(game, Math.min(game.players, sources.length), flags, rules);
  const context = { game, sources };
  // An SPRT seldom runs to its last match, so the time until then would mislead.
  const progress = flags.sprt
    ? '{value} matches, LLR {llr}'
    : '{bar} {value}/{total} matches, {eta_formatted} left';
  const bar = await progressBar(`${progress}${maps ? '' : ', seed {seed}'}`);
  let soFar: { total: number; summary(): ArenaSummary } | undefined;
  const sayInterrupted = (): void => {
    bar?.stop();
    const summary = soFar?.summary();
    if (summary?.matches) tell(`${describeArena({ ...context, planned: soFar?.total }, summary, dir)}\n`);
    tell(
      dir
        ? 'Interrupted. The same command goes on from here.'
        : 'Interrupted. With --dir, a run can be resumed.',
    );
  };
  process.prependListener('SIGINT', sayInterrupted);

  const summary = await runArena({
    game: id,
    gameFile,
    bots,
    against,
    skipBroken,
    sandbox: flags.sandbox,
    keep,
    matches: flags.matches ?? (maps ? 1 : flags.sprt ? DEFAULT_SPRT_MATCHES : DEFAULT_MATCHES),
    maps,
    seed,
    rules,
    timeScale: timeScaleOf(flags),
    sprt: flags.sprt ? flags.sprtElo : undefined,
    jobs,
    dir,
    queue,
    onProgress({ played, total, seed, summary }) {
      if (!soFar && played > 0 && !flags.json) tell(`Going on after match ${played}.`);
      soFar = { total, summary };
      const sprt = bar && flags.sprt ? summary().sprt : undefined;
      const fields = { seed, llr: sprt && `${sprt.llr.toFixed(2)} of ±${sprt.bound.toFixed(2)}` };
      if (bar?.isActive) bar.update(played, fields);
      else bar?.start(total, played, fields);
    },
    onWarning(text) {
      bar?.stop();
      warn(text);
    },
  })
    .finally(() => {
      bar?.stop();
      process.off('SIGINT', sayInterrupted);
    })
    .catch((error: unknown) => {
      const kept = dir && soFar?.summary().matches;
      if (kept) tell(`Stopped after ${plural(kept, 'match', 'matches')}. The results so far are in ${dir}.`);
      throw error;
    });

  if (flags.json) return printJson(summary);
  print(describeArena(context, summary, dir));
  if (dir) tell(`\nThe report is ${join(dir, 'report.html')}.`);
  else if (summary.worstLosses.length + summary.failureGroups.length > 0)
    tell('\nWith --dir, their replays are kept.');
}
