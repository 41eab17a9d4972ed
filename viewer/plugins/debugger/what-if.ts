import type { Game, Recording } from '../../../engine/game/game.ts';
import { spellPlan } from '../../../engine/match/plan.ts';
import { startOf } from '../../../engine/replay/position.ts';
import { amendTurn } from '../../../engine/replay/amend.ts';
import { createRecording } from '../../../engine/replay/recording.ts';
import { CLIP_OUTCOME } from '../../../engine/replay/summary.ts';
import { messageOf } from '../../../formats/errors.ts';
import type { Replay } from '../../../formats/replay/model.ts';
import type { DebugHost } from '../../player/debug-host.ts';
import { inBackground } from './background.ts';
import { builtInSources, forkCommand } from '../../../engine/replay/fork-command.ts';
import { SavedBranches } from './saved-branches.ts';
import type { Tasks } from './tasks.ts';

/** The latest place where the match on screen was led another way. */
interface Branch {
  /** The match in which it was done: the original, or an earlier branch. */
  base: Recording;
  turn: number;
  /** By unit id, a command or a whole plan. */
  changes: Map<number, string>;
  /** The built-in bots that have played on from there. */
  bots?: string[];
  /** The player whose commands the user is giving. */
  steered?: number;
}

/** Tries other commands and other bots on the match that the player shows. */
export class WhatIf {
  original: Recording;
  branch: Branch | undefined;
  /** The built-in bot that plays on for each player. */
  readonly bots: string[];
  /** While bots play on, the turn that they have reached. */
  progress: number | undefined;
  problem = '';
  readonly saved = new SavedBranches();
  private run: AbortController | undefined;
  /** Before this turn, what is on screen is the original. */
  firstChange = Infinity;

  constructor(
    private readonly host: DebugHost,
    private readonly game: Game,
  ) {
    this.original = host.recording;
    const strongest = Object.keys(game.bots).at(-1) ?? '';
    this.bots = builtInSources(game, host.recording.header).map((source) => source ?? strongest);
  }

  /** True from a change until bots have played on. */
  get stopsShort(): boolean {
    return !!this.branch && this.host.recording.result?.outcome === CLIP_OUTCOME;
  }

  /** Of the original. */
  get fileName(): string {
    const { element } = this.host;
    const opened = element.dataset.file ?? /([^/?#]*)([?#]|$)/.exec(element.getAttribute('src') ?? '')?.[1];
    return opened || 'match.reel';
  }

  /** A branch of a branch is not in the original's file, so its command starts from the earlier branch. */
  get forkCommand(): string {
    const { base, turn, changes, bots } = this.branch!;
    const file = base === this.original ? this.fileName : this.saved.nameOf(base);
    return forkCommand(this.game, base.header, { file, turn: turn - 1, commands: changes, bots });
  }

  /** Also saves the earlier branch that the command reads, if that has not been done. */
  async copyForkCommand(): Promise<void> {
    const { base } = this.branch!;
    const copying = this.host.ui.copy(this.forkCommand);
    if (base !== this.original && !this.saved.has(base)) await this.save(base);
    await copying;
  }

  /** Gives a unit another line, and plays that turn anew. */
  change(turn: number, unit: number, line: string): void {
    this.cancel();
    try {
      const plan = spellPlan(this.game.protocol.readLine(line));
      const branch = this.branchOn(turn);
      // Where bots took over on this turn, it is their commands that stand.
      if (branch.changes.size === 0 && this.branch?.turn === turn) branch.base = this.host.recording;
      const orders = branch.base.turnAt(turn)!.answers.flatMap((answer) => answer.orders);
      if (orders.find((order) => order.unit === unit)?.command === plan) branch.changes.delete(unit);
      else branch.changes.set(unit, plan);
      if (branch.changes.size === 0 && branch.base === this.original) return this.goBack();
      // A change that is taken back leaves the turn as it was, which the command must be told all the same.
      if (branch.changes.size === 0) branch.changes.set(unit, plan);
      branch.steered = branch.base
        .turnAt(turn)!
        .answers.findIndex((answer) => answer.orders.some((order) => order.unit === unit));
      this.show(branch, amendTurn(this.game, branch.base, turn, branch.changes));
      this.host.transport.seek(startOf(turn));
      this.host.transport.play();
    } catch (error) {
      this.fail(error);
    }
  }

  /** The bots take over after the changes, or else on this turn. */
  async playOn(turn: number): Promise<void> {
    const branch = { ...this.branchOn(turn), bots: [...this.bots] };
    const replay = await this.play(branch.base, {
      turn: turn - 1,
      bots: branch.bots,
      commands: branch.changes,
    });
    if (!replay) return;
    this.show(branch, replay);
    this.host.ui.announce('The bots have played the branch to its end.');
  }

  /** The bots play up to the steered side's next turn, and propose its commands, which the user may then change. */
  async steerOn(): Promise<void> {
    const { host } = this;
    const steered = this.branch?.steered;
    if (!this.stopsShort || steered === undefined || this.run || !this.bots[0]) return;
    const { recording } = host;
    const replay = await this.play(recording, {
      turn: recording.end,
      bots: [...this.bots],
      stopsFor: steered,
    });
    if (!replay) return;
    const base = createRecording(this.game, replay);
    host.transport.pause();
    host.showRecording(base);
    this.branch = { base, turn: base.end, changes: new Map(), steered };
    host.transport.seek(startOf(base.end));
  }

  cancel(): void {
    this.run?.abort();
    this.run = this.progress = undefined;
    this.problem = '';
    this.host.requestUpdate();
  }

  goBack(): void {
    if (!this.branch) return;
    this.host.transport.pause();
    this.host.showRecording(this.original);
    this.startOver();
    this.host.ui.announce('Back in the original match.');
  }

  /** What is on screen is the original from now on. */
  startOver(): void {
    this.cancel();
    this.original = this.host.recording;
    this.branch = undefined;
    this.firstChange = Infinity;
  }

  async save(branch: Recording): Promise<void> {
    await this.saved.save(branch).catch((error: unknown) => this.fail(error));
    this.host.requestUpdate();
  }

  fail(error: unknown): void {
    this.cancel();
    this.problem = messageOf(error);
  }

  private branchOn(turn: number): Branch {
    if (this.branch?.turn === turn)
      return { base: this.branch.base, turn, changes: new Map(this.branch.changes) };
    return { base: turn < this.firstChange ? this.original : this.host.recording, turn, changes: new Map() };
  }

  private show(branch: Branch, replay: Replay): void {
    this.host.showRecording(createRecording(this.game, replay));
    this.branch = branch;
    this.firstChange = Math.min(this.firstChange, branch.turn);
  }

  /** Undefined if it was stopped, or failed. */
  private async play(base: Recording, fork: Tasks['playOn']['question']): Promise<Replay | undefined> {
    this.cancel();
    const { signal } = (this.run = new AbortController());
    const advance = (reached: number): void => {
      this.progress = reached;
      this.host.requestUpdate();
    };
    advance(base.start);
    try {
      const replay = await inBackground(base, signal)('playOn', fork, advance);
      signal.throwIfAborted();
      this.cancel();
      return replay;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
      return undefined;
    }
  }
}
