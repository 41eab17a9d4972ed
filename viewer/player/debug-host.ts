import type { CSSResult } from 'lit';
import type { Recording } from '../../engine/game/game.ts';
import type { FullScene } from '../scenes/registry.ts';
import type { Theme } from '../render/theme.ts';
import type { Transport } from './transport.ts';
import type { UiState } from './ui-state.ts';

/** What the player offers the debugger. */
export interface DebugHost {
  readonly element: HTMLElement;
  /** The one on screen, which is a branch after `showRecording`. */
  readonly recording: Recording;
  readonly scene: FullScene;
  readonly theme: Theme;
  /** How wide a typical unit is on screen, in CSS pixels. */
  readonly unitPixels: number;
  readonly position: number;
  /** The turn that is playing or has just ended. At the very start it is the one before the first. */
  readonly turn: number;
  readonly playing: boolean;
  /** True while the recording is still growing. */
  readonly isLive: boolean;
  readonly selected: number | null;
  readonly transport: Transport;
  readonly ui: UiState;
  select(unit: number | null): void;
  /** Shows another replay of the same game at the same position. */
  showRecording(recording: Recording): void;
  /** Asks the debugger for its templates again. The player does so itself on each seek, phase and selection. */
  requestUpdate(): void;
}

export interface Marker {
  position: number;
  label: string;
  color: string;
}

/** What lies over a player's board and scrubber. Each `unknown` here is something that Lit can render. */
export interface Overlay {
  /** An `svg` template in board coordinates: the centre of a cell is at its x, y. */
  shapes(): unknown;
  markers(): readonly Marker[];
  /** An `html` template, placed against the board's corners. */
  overBoard?(): unknown;
}

/** What the debugger adds to the player. */
export interface Debugger extends Overlay {
  /** Added to the player's shadow root, where `--text`, `--muted`, `--surface`, `--line` and `--accent` are set. */
  readonly styles: CSSResult;
  /** Beside the board, or below the controls where it is narrow. */
  side(): unknown;
  /** Between the board and the scrubber. */
  below(): unknown;
  /** True while the replay stops short on purpose, so that no end screen should cover the board. */
  readonly hidesEnding: boolean;
  /** By `KeyboardEvent.key`. They are listed in the player's help. */
  readonly keys: Readonly<Record<string, { label: string; run(): void }>>;
  /** The file changed and was loaded again in place. */
  reloaded(previous: Recording): void;
  /** The player was removed, got another replay or left debug mode. */
  dispose(): void;
}
