// What a game adds to the contract to get a review.
import type { Shape } from '../../formats/drawing-lines.ts';
import type { AnyBoard } from '../../formats/replay/model.ts';

export const GRADES = ['inaccuracy', 'mistake', 'blunder'] as const;

export type Grade = (typeof GRADES)[number];

/** One command of a match, and where it was given. */
export interface Situation<B extends AnyBoard = AnyBoard> {
  readonly turn: number;
  /** The board that the turn began with. Leave it as it is. */
  readonly board: B;
  readonly player: number;
  /** Negative where a player answers for itself. */
  readonly unit: number;
  readonly command: string;
  /** Every command of the turn, by unit. */
  readonly commands: ReadonlyMap<number, string>;
}

/** A command that could have been given. Only the differences between the choices of one situation count. */
export interface Choice {
  command: string;
  /** What it promised, by what the player could know. */
  value: number;
  /** What it would have brought, given what the others did. By default, its value. */
  outcome?: number;
}

export interface Explanation {
  /** One sentence on why the other command is better. */
  text: string;
  /** What the bot does, as the start of a habit's title: "Explodes". */
  habit: string;
  /** Facts that may go on the title. Each is a list of phrases that hold, the narrowest first. */
  circumstances?: readonly (readonly string[])[];
  /** The end of the title: "instead of moving away". Decisions with different ones are different habits. */
  remedy?: string;
  /** The better command on the board. By default it is drawn from the explainer's `intent`. */
  drawings?: readonly Shape[];
}

/** A line of the ledger: what one unit did to another, or to itself. */
export interface Harm {
  unit: number;
  by: number;
  cause: string;
  damage: number;
  isFatal: boolean;
}

/** A way to win a lost game for one. */
export interface LastChance {
  turn: number;
  /** A line that the bot could have printed on that turn. */
  plan: string;
  score: number;
}

/** Answers the questions of a review about one match. The same questions must get the same answers. */
export interface Analyst<B extends AnyBoard = AnyBoard> {
  /** The command that was given, and the others worth a thought. None where nothing was at stake. */
  weigh(situation: Situation<B>): Choice[];
  /** For the debugger's what-if buttons, where `weigh` leaves commands out. */
  weighAll?(situation: Situation<B>): Choice[];
  /** True if the command harms the player's own side. It is then blamed before a friend that could have dodged it. */
  hurtsOwnSide?(situation: Situation<B>): boolean;
  /** True if the unit stands as it did a turn before. The same costly command is then charged only once. */
  isStandoff?(situation: Situation<B>): boolean;
  explain?(situation: Situation<B>, better: string): Explanation;
  /** In a match of two, player 0's chance to win from a position, from 0 to 1. */
  chance?(board: B, position: number): number;
  /** In a game for one, the best final score that was found from a position. */
  reach?(position: number): number;
  /** Asked of a lost game for one. */
  lastChance?(): LastChance | null;
  harms?(turn: number): Harm[];
}

export interface Reviewer<Match, B extends AnyBoard = AnyBoard> {
  /** What values are counted in, in the plural: "robots". */
  readonly currency: string;
  /** The least cost of each grade. */
  readonly grades: Readonly<Record<Grade, number>>;
  analyse(match: Match): Analyst<B>;
}
