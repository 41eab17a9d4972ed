import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import type { Recording } from '../../engine/game/game.ts';
import { hasRules, withRules } from '../../engine/games/registry.ts';
import { mainLine } from '../../engine/replay/lines.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import { concatBytes } from '../../formats/bytes.ts';
import { messageOf } from '../../formats/errors.ts';
import { ReplayDecoder } from '../../formats/replay/read.ts';
import { printable } from '../../formats/text.ts';
import type { BotreelPlayer } from '../player/element.ts';
import { icon } from '../player/icons.ts';
import { readPlace } from '../player/place.ts';
import { configure, isLive, type PlayerState } from '../player/state.ts';
import { growMatch, isFollowing, seek, visit } from '../player/transport.ts';
import type { Theme } from '../render/theme.ts';
import { addressKeeper, bytesOrStream, nameOf, type ReplayFile } from './address.ts';

/** What a live match is doing now. */
export interface LiveStatus {
  turn: number;
  /** The name of the bot that has been asked, if the file tells. */
  waitingFor: string | undefined;
}

/** Shows a match in a player while its bytes come, and returns when no more will. */
async function showLive(
  player: BotreelPlayer,
  pieces: AsyncIterable<Uint8Array>,
  onStatus: (status: LiveStatus) => void,
): Promise<void> {
  const decoder = new ReplayDecoder();
  const opening: Uint8Array[] = [];
  // The place in the address may lie past the first bytes. It is waited for until the user goes elsewhere.
  let linked = readPlace(location.hash);
  let waitsAt: number | undefined;
  let recording: Recording | undefined;
  try {
    for await (const piece of pieces) {
      decoder.push(piece);
      if (!recording) opening.push(piece);
      if (!decoder.header) continue;
      if (!recording) await player.load(concatBytes(opening), { keepPlace: true });
      const { state } = player;
      if (!state) return;
      if (!recording && !linked) seek(state, Infinity);
      if (waitsAt !== undefined && state.position !== waitsAt) linked = undefined;
      const match = (recording ??= state.recording);
      const added = decoder.turns.slice(match.turns.length);
      configure(state, { isGrowing: true });
      if (added.length > 0) growMatch(state, () => added.forEach((turn) => match.append(turn)));
      if (linked) visit(state, linked);
      waitsAt = state.position;
      if (linked && linked.turn <= recording.end) linked = undefined;
      const waitingFor = recording.header.players[decoder.progress?.waitingFor ?? -1]?.name;
      onStatus({ turn: recording.end + 1, waitingFor });
    }
  } finally {
    if (recording) recording.result = decoder.result;
    if (player.state) configure(player.state, { isGrowing: false });
  }
}

function liveBar({ turn, waitingFor }: LiveStatus, state: PlayerState, player: HTMLElement): TemplateResult {
  const catchUp = (): void => {
    seek(state, Infinity);
    player.focus();
  };
  return html`<p class="live">
    <b>Live</b>
    <span
      >Turn
      ${turn}${waitingFor === undefined ? ' is not in the file yet' : html`: waiting for <b>${waitingFor}</b>`}</span
    >
    ${isLive(state) && !isFollowing(state) ? html`<button class="button" @click=${catchUp}>Go to turn ${turn}</button>` : nothing}
  </p>`;
}

/** `output` is a compiler's or the like, which keeps its columns. */
export function warningBar(text: string, output?: string): TemplateResult {
  return html`<div class="warning" role="alert">
    ${icon('warning')}
    <div>${text}${output ? html`<pre tabindex="0">${printable(output)}</pre>` : nothing}</div>
  </div>`;
}

/** One replay in the debugger, with its place kept in the address. */
export class Watch extends LitElement {
  static override properties = {
    reel: {},
    theme: {},
    version: {},
    problem: {},
    isWriting: {},
    recording: { state: true },
    warning: { state: true },
    live: { state: true },
  };

  reel!: ReplayFile;
  theme: Theme = 'dark';
  version = 0;
  problem: string | undefined;
  /** Whether the editor of notes is open. */
  isWriting = false;
  notesFile: string | undefined;
  /** Of the replay and of a user's game, from the folder in which `view` was started. */
  paths: { replay?: string; game?: string } = {};
  /** The match as it was loaded, whatever branch of it is on screen. */
  private recording: Recording | undefined;
  private warning = '';
  private live: LiveStatus | undefined;
  private loading: AbortController | undefined;
  /** A match that a crash cuts short moves the playhead. Unless the user moves it, it goes back once it can. */
  private displaced: { from: number; to: number } | undefined;
  private readonly keepAddress = addressKeeper(() => (this.isConnected ? this.player.state : undefined));

  private get player(): BotreelPlayer {
    return this.querySelector('botreel-player')!;
  }

  private get hasReplay(): boolean {
    return this.querySelector('botreel-player')?.state !== undefined;
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.loading?.abort();
  }

  protected override render(): TemplateResult {
    const problem =
      this.problem &&
      warningBar(
        this.hasReplay ? 'This is still the earlier match.' : 'There is no match yet.',
        this.problem,
      );
    return html`${problem || (this.warning ? warningBar(this.warning) : nothing)}
      ${this.live && this.player.state ? liveBar(this.live, this.player.state, this.player) : nothing}
      <div class="watching ${this.isWriting ? 'writing' : ''}">
        <botreel-player
          debug
          ?hidden=${Boolean(this.problem) && !this.hasReplay}
          theme=${this.theme}
          data-file=${nameOf(this.reel)}
          data-path=${this.paths.replay ?? nothing}
          data-game=${this.paths.game ?? nothing}
          @turnchange=${this.moved}
          @unitselect=${this.moved}
          @pause=${this.moved}
        ></botreel-player>
        ${this.recording && html`<botreel-editor .player=${this.player} .recording=${this.recording} .name=${nameOf(this.reel)} .notesFile=${this.notesFile} .isOpen=${this.isWriting}></botreel-editor>`}
      </div>`;
  }

  protected override firstUpdated(): void {
    this.player.focus();
  }

  protected override updated(changed: PropertyValues<this>): void {
    // A dropped file does not change with the server's replays.
    if (this.problem && typeof this.reel === 'string' && this.player.state) return;
    if (changed.has(typeof this.reel === 'string' ? 'version' : 'reel')) void this.load();
  }

  private moved(): void {
    this.keepAddress();
    if (this.live) this.requestUpdate();
  }

  private async load(): Promise<void> {
    const { player } = this;
    this.loading?.abort();
    const { signal } = (this.loading = new AbortController());
    try {
      const content = await bytesOrStream(this.reel, signal);
      if (signal.aborted) return;
      if (content instanceof Uint8Array) await this.showWhole(content);
      else await showLive(player, content, (status) => (this.live = status));
      this.recording = player.state && mainLine(player.state.tree).recording;
      this.warning = this.recording ? await disagreementIn(this.recording) : '';
    } catch (error) {
      if (signal.aborted) return;
      if (player.state) this.warning = messageOf(error);
      else player.fail(error);
    } finally {
      if (!signal.aborted) this.live = undefined;
      this.requestUpdate();
    }
  }

  private async showWhole(bytes: Uint8Array): Promise<void> {
    const { player } = this;
    const wanted = this.displaced?.to === player.turn ? this.displaced.from : player.turn;
    const hadReplay = player.state !== undefined;
    await player.load(bytes, { keepPlace: true });
    if (hadReplay) player.seek(wanted);
    this.displaced = hadReplay && player.turn < wanted ? { from: wanted, to: player.turn } : undefined;
    this.keepAddress();
  }
}

async function disagreementIn(recording: Recording): Promise<string> {
  const game = await withRules(recording.game);
  return !hasRules(game) ? '' : (verifyReplay(game, recording)?.text ?? '');
}
