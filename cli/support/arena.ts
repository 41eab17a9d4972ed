import { join } from 'node:path';
import type { ArenaMap } from '../../engine/arena/schedule.ts';
import type { Hypotheses } from '../../engine/arena/sprt.ts';
import type { ArenaSummary } from '../../engine/arena/summary.ts';
import type { Game } from '../../engine/game.ts';
import { loadGame } from '../../engine/games.ts';
import { rulesFor } from '../../engine/match/rules.ts';
import { runArena } from '../../engine/node/arena/run-arena.ts';
import { bundledMaps, mapsIn } from './arena-maps.ts';
import { describeArena } from './arena-text.ts';
import type { RuleFlags } from './match-flags.ts';
import { type TimeFlags, timeScaleOf } from './options.ts';
import { progressBar } from './progress.ts';
import { ruleOverrides } from './setup.ts';
import { print, printJson, tell, warn } from './terminal.ts';

const DEFAULT_MATCHES = 100;
const DEFAULT_SPRT_MATCHES = 20_000;

export interface ArenaFlags extends TimeFlags, RuleFlags {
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
function chooseMaps(game: Game, flags: ArenaFlags, overrides: object[]): ArenaMap[] | undefined {
  if (flags.maps !== undefined) return mapsIn(flags.maps, game, rulesFor(game, ...overrides));
  const wantsSeeds = game.players > 1 || flags.matches || flags.seed || flags.sprt;
  return wantsSeeds ? undefined : bundledMaps(game);
}

export async function arena(id: string, bots: string[], flags: ArenaFlags, gameFile?: string): Promise<void> {
  const { seed, jobs, dir, queue } = flags;
  const game = await loadGame(id);
  const rules = ruleOverrides(game, flags);
  const maps = chooseMaps(game, flags, rules);
  const bar = await progressBar(
    `{bar} {value}/{total} matches, {eta_formatted} left${maps ? '' : ', seed {seed}'}`,
  );
  let soFar: (() => ArenaSummary) | undefined;
  const sayInterrupted = (): void => {
    bar?.stop();
    const summary = soFar?.();
    if (summary?.matches) tell(`${describeArena(game.title, summary, dir)}\n`);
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
      soFar = summary;
      if (bar?.isActive) bar.update(played);
      else bar?.start(total, played, { seed });
    },
    onWarning(text) {
      bar?.stop();
      warn(text);
    },
  }).finally(() => {
    bar?.stop();
    process.off('SIGINT', sayInterrupted);
  });

  if (flags.json) return printJson(summary);
  print(describeArena(game.title, summary, dir));
  if (dir) tell(`\nThe report is ${join(dir, 'report.html')}.`);
}
