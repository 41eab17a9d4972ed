import type { Field } from '../field.ts';
import type { ClashRules } from '../rules.ts';
import FITTED from './fitted.json';
import { materialOf, outlookOf } from './lead.ts';

/** What the chance to win goes by at one position. All are player 0's leads, in robots. */
export interface Standing {
  robots: number;
  material: number;
  outlook: number;
}

/** Until a match has shown how much its lead swings in a turn, it is taken to be this much, for this many turns. */
const USUAL_SWING = 0.3;
const USUAL_TURNS = 5;
/** A lead that is older than this tells no more about the turns to come. */
const LONG_MATCH = 100;

export function standingOf(field: Field, rules: ClashRules): Standing {
  const robots = field.teamOf(0).length - field.teamOf(1).length;
  return { robots, material: materialOf(field, rules), outlook: outlookOf(field, rules) };
}

/** The leads at the latest of these standings, measured against how far they can still swing. */
export function chanceFeatures(history: readonly Standing[], turnsLeft: number): number[] {
  let squares = USUAL_TURNS * USUAL_SWING ** 2;
  for (let index = 1; index < history.length; index++)
    squares += (history[index]!.material - history[index - 1]!.material) ** 2;
  const swing = Math.sqrt(squares / (history.length - 1 + USUAL_TURNS));
  const { robots, material, outlook } = history.at(-1)!;
  const earliness = Math.sqrt(Math.min(turnsLeft / LONG_MATCH, 1));
  return [robots, material, outlook].flatMap((lead) => {
    const scaled = lead / Math.sqrt(turnsLeft + 1);
    return [scaled, scaled / swing].flatMap((term) => [term, term * earliness]);
  });
}

/** Player 0's chance, by a logistic model that was fitted to matches between bots of like strength. */
export function chanceOf(history: readonly Standing[], turnsLeft: number): number {
  const logOdds = chanceFeatures(history, turnsLeft).reduce(
    (sum, feature, index) => sum + feature * FITTED.chance[index]!,
    0,
  );
  return 1 / (1 + Math.exp(-logOdds));
}
