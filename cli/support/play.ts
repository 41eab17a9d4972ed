import { loadGame } from '../../engine/games.ts';
import { playMatch } from '../../engine/match/play.ts';
import { rulesFor } from '../../engine/match/rules.ts';
import { loadBots } from '../../engine/node/bots/load-bot.ts';
import { type RecordFlags, type RuleFlags, runOptionsOf } from './match-flags.ts';
import { recordAndReport, refuseToOverwrite, unusedName } from './record.ts';
import { loadStage, ruleOverrides } from './setup.ts';
import { tell } from './terminal.ts';

export interface PlayFlags extends RecordFlags, RuleFlags {
  seed?: string;
  map?: string;
  scenario?: string;
  out?: string;
  watch?: boolean;
}

export async function play(
  id: string,
  sources: string[],
  flags: PlayFlags,
  _gameFile?: string,
): Promise<void> {
  const game = await loadGame(id);
  const stageSource = flags.map ?? flags.scenario;
  const idleBot = stageSource === undefined ? undefined : game.stages?.idleBot;
  while (idleBot && sources.length < game.players) sources.push(idleBot);
  let { seed, out } = flags;

  /** Gives the files that the match was made from. */
  const playOnce = async (): Promise<string[]> => {
    const rules = ruleOverrides(game, flags);
    const stage =
      stageSource === undefined ? undefined : loadStage(game, stageSource, rulesFor(game, ...rules));
    const bots = await loadBots(game, sources);
    const match = playMatch({ game, bots, seed, rules, ...stage, ...runOptionsOf(flags) });
    const inputs = [...bots.flatMap(({ files }) => files), stageSource, flags.rules].filter(
      (file) => file !== undefined,
    );
    seed = match.header.seed ?? undefined;
    out ??= unusedName(match);
    refuseToOverwrite(out, inputs);
    await recordAndReport(match, out, flags.json);
    if (flags.json && !flags.out) tell(`Saved ${out}.`);
    return inputs;
  };

  await playOnce();
}
