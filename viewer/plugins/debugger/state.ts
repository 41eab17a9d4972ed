import type { Game, Recording } from '../../../engine/game/game.ts';
import { clamp, phasesOver, startOf } from '../../../engine/replay/position.ts';
import { diffReplays, type Parting } from '../../../engine/replay/diff.ts';
import type { DebugHost } from '../../player/debug-host.ts';
import { type OverlaySpace, spaceOf } from './arrows.ts';
import { builtInSources } from '../../../engine/replay/fork-command.ts';
import { MatchAnalysis } from './match-analysis.ts';
import { ReviewState } from './review-state.ts';
import type { TurnAnalysis } from './turn-analysis.ts';
import { WhatIf } from './what-if.ts';

export const TABS = ['Unit', 'Bots', 'Events', 'Log', 'Review'] as const;
export type Tab = (typeof TABS)[number];

/** Long lists are shown this many rows at a time. */
export const PAGE = 200;
/** The ranked decisions, this many. */
export const TOP = 10;

/** What the Review tab lists in place of the costliest decisions. */
export type ReviewFilter = { tag: string } | { habit: string; name: string };

/** What the debugger's panels share: the analyses of the match, and what the user has chosen. */
export class DebuggerState {
  readonly whatIf: WhatIf;
  tab: Tab = 'Unit';
  readonly layers = { arrows: true, sight: true, drawings: true };
  /** Whose decisions are listed and marked; null for all. At first, the bot that is not a built-in one. */
  playerFilter: number | null;
  filter: ReviewFilter | null = null;
  /** How many of the ranked decisions are listed. */
  top = TOP;
  query = '';
  /** The match before the file last changed, and any unsaved branch of it, until the user dismisses them. */
  reload: { previous: Recording; parting: Parting | null; branch: Recording | undefined } | undefined;
  /** How far each list was scrolled, for when the user comes back to it. */
  readonly scrolls = new Map<Tab, number>();
  private readonly shownRows = new Map<Tab, number>();
  private readonly analyses = new WeakMap<Recording, MatchAnalysis>();
  private readonly reviews = new Map<Recording, ReviewState>();

  constructor(
    readonly host: DebugHost,
    readonly game: Game,
  ) {
    if (game.lacksRules) this.tab = 'Bots';
    this.whatIf = new WhatIf(host, game);
    const own = builtInSources(game, host.recording.header).flatMap((source, player) =>
      source ? [] : player,
    );
    this.playerFilter = own.length === 1 ? own[0]! : null;
  }

  /** How many rows of a long list are shown. */
  get rows(): number {
    return this.shownRows.get(this.tab) ?? PAGE;
  }

  get analysis(): MatchAnalysis {
    return this.analysisOf(this.host.recording);
  }

  /** What the match on screen is compared with: a branch's original, or the file as it was before. */
  get baseline(): MatchAnalysis | undefined {
    const recording = this.whatIf.branch ? this.whatIf.original : this.reload?.previous;
    return recording && this.analysisOf(recording);
  }

  /** Of the match on screen. One that is still being played has none yet. */
  get review(): ReviewState | undefined {
    return this.reviewOf(this.host.recording);
  }

  /** True while the page is making notes on the match. */
  get isEditing(): boolean {
    return this.host.element.hasAttribute('editing');
  }

  /** The turn that the panels are about. At the very start, it is the one to come. */
  get turn(): number {
    return Math.max(this.host.turn, this.host.recording.start + 1);
  }

  get now(): TurnAnalysis {
    return this.analysis.turn(this.turn);
  }

  get space(): OverlaySpace {
    return spaceOf(this.game, this.host.recording, this.host.scene, this.now.board);
  }

  /** How many of the turn's phases are over. */
  get phasesDone(): number {
    return phasesOver(this.host.position - this.turn + 1, this.game.phases.length);
  }

  /** The selected unit, or else the only one that takes commands. */
  get subject(): number | null {
    const { orders } = this.now;
    return (
      this.host.selected ??
      (orders.size === 1 && this.game.protocol.linePer !== 'player' ? [...orders.keys()][0]! : null)
    );
  }

  /** It starts when it is first asked for, while its match is on screen. */
  reviewOf(recording: Recording): ReviewState | undefined {
    const { game, host, whatIf, reviews } = this;
    if (game.review?.analyse && recording === host.recording && !host.isLive && !reviews.has(recording)) {
      this.keepReviews(whatIf.original, whatIf.branch?.base, this.reload?.previous);
      reviews.set(recording, new ReviewState(game.review, recording, () => host.requestUpdate()));
    }
    return reviews.get(recording);
  }

  colorOf(player: number | null | undefined): string {
    return this.host.scene.colors[player ?? -1] ?? 'var(--muted)';
  }

  choose(
    choices: Partial<Pick<DebuggerState, 'tab' | 'playerFilter' | 'filter' | 'top' | 'query' | 'reload'>>,
  ): void {
    Object.assign(this, choices);
    // Another filter makes another list.
    if (!choices.tab) this.shownRows.delete(this.tab);
    if ('filter' in choices) this.top = TOP;
    this.host.requestUpdate();
  }

  showMoreRows(): void {
    this.shownRows.set(this.tab, this.rows + PAGE);
    this.host.requestUpdate();
  }

  toggle(layer: keyof DebuggerState['layers']): void {
    this.layers[layer] = !this.layers[layer];
    this.host.ui.announce(`The ${layer} layer is ${this.layers[layer] ? 'on' : 'off'}.`);
  }

  goTo(position: number): void {
    this.host.transport.pause();
    this.host.transport.seek(position);
  }

  /** Goes to where a turn's commands are given, and none has resolved. */
  goBefore(turn: number, unit: number | null = null): void {
    const { recording } = this.host;
    this.goTo(startOf(clamp(turn, recording.start + 1, recording.end)));
    if (unit !== null) this.host.select(unit);
  }

  /** For a button that is about to go away: the keys must keep working. */
  keepFocus(): void {
    this.host.element.focus({ preventScroll: true });
  }

  reloaded(shown: Recording): void {
    const previous = this.whatIf.branch ? this.whatIf.original : shown;
    const parting = diffReplays(previous, this.host.recording);
    const branch = this.whatIf.branch && !this.whatIf.saved.has(shown) ? shown : undefined;
    this.whatIf.startOver();
    this.choose({ reload: { previous, parting, branch } });
    this.host.ui.announce(`The replay was loaded again. ${parting?.text ?? 'The match is the same.'}`);
  }

  /** Stops the reviews of all matches but these. */
  keepReviews(...kept: (Recording | undefined)[]): void {
    for (const [recording, review] of this.reviews) {
      if (kept.includes(recording)) continue;
      review.stop();
      this.reviews.delete(recording);
    }
  }

  private analysisOf(recording: Recording): MatchAnalysis {
    const known = this.analyses.get(recording);
    // A live match grows.
    const analysis = known?.end === recording.end ? known : new MatchAnalysis(this.game, recording);
    this.analyses.set(recording, analysis);
    return analysis;
  }
}
