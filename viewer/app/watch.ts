import { html, LitElement, nothing, type TemplateResult } from 'lit';
import type { Recording } from '../../engine/game/game.ts';
import { hasRules, withRules } from '../../engine/games/registry.ts';
import { mainLine } from '../../engine/replay/lines.ts';
import { loadReplay } from '../../engine/replay/load.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import { concatBytes } from '../../formats/bytes.ts';
import { messageOf } from '../../formats/errors.ts';
import { digestOf } from '../../formats/replay/digest.ts';
import { ReplayDecoder } from '../../formats/replay/read.ts';
import { printable } from '../../formats/text.ts';
import type { BotreelPlayer } from '../player/element.ts';
import { icon } from '../player/icons.ts';
import { readPlace } from '../player/place.ts';
import { configure, isLive, type PlayerState } from '../player/state.ts';
import { growMatch, isFollowing, seek, visit } from '../player/transport.ts';
import type { Theme } from '../render/theme.ts';
import { addressKeeper, bytesOf, liveBytes, nameOf, type ReplayFile } from './address.ts';
import type { Catalog, ServedFile, WatchStatus } from './routes.ts';

/** What a live match is doing now. */
interface LiveStatus {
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
      if (!recording) await player.load(concatBytes(opening), { keepPlace: true, isGrowing: true });
      const { state } = player;
      if (!state) return;
      if (!recording && !linked) seek(state, Infinity);
      if (waitsAt !== undefined && state.position !== waitsAt) linked = undefined;
      const match = (recording ??= mainLine(state.tree).recording);
      const added = decoder.turns.slice(match.turns.length);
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

/** What `play --watch` has to say of the latest save. */
export function statusBar(
  { problem, isPlaying }: WatchStatus,
  hasMatch: boolean,
  follow?: () => void,
): unknown {
  if (problem)
    return warningBar(hasMatch ? 'This is still the earlier match.' : 'There is no match yet.', problem);
  if (!isPlaying) return undefined;
  return html`<p class="running" role="status">
    <span>A new match is running. A save starts it anew.</span>
    ${follow ? html`<button class="button" @click=${follow}>Watch it live</button>` : nothing}
  </p>`;
}

/** One replay in the debugger, with its place kept in the address. */
export class Watch extends LitElement {
  static override properties = {
    replay: {},
    theme: {},
    catalog: {},
    served: {},
    openedNotes: {},
    isWriting: {},
    recording: { state: true },
    warning: { state: true },
    live: { state: true },
  };

  replay!: ReplayFile;
  theme: Theme = 'dark';
  catalog!: Catalog;
  /** Undefined for a file that was dropped. */
  served: ServedFile | undefined;
  openedNotes: File | undefined;
  /** Whether the editor of notes is open. */
  isWriting = false;
  /** The match as it was loaded, whatever branch of it is on screen. */
  private recording: Recording | undefined;
  private warning = '';
  private live: LiveStatus | undefined;
  private readonly connection = new AbortController();
  /** Loads wait their turn, so that a live match is read to its end. */
  private loading = Promise.resolve();
  private loadedVersion: string | undefined;
  private wasLive = false;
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
    this.connection.abort();
  }

  protected override render(): TemplateResult {
    const { catalog, served } = this;
    const follow = served?.isLive ? () => this.requestLoad() : undefined;
    const status = served && !this.live ? statusBar(catalog, this.hasReplay, follow) : undefined;
    const subject = {
      name: nameOf(this.replay),
      notesId: served?.notesId,
      notesFile: served && catalog.notesFile,
    };
    return html`${status ?? (this.warning ? warningBar(this.warning) : nothing)}
      ${this.live && this.player.state ? liveBar(this.live, this.player.state, this.player) : nothing}
      <div class="watching ${this.isWriting ? 'writing' : ''}">
        <botreel-player
          debug
          ?hidden=${Boolean(catalog.problem ?? catalog.isPlaying) && !this.hasReplay}
          theme=${this.theme}
          data-file=${nameOf(this.replay)}
          data-path=${served?.path ?? nothing}
          data-game=${catalog.gameFile ?? nothing}
          @turnchange=${this.moved}
          @unitselect=${this.moved}
          @pause=${this.moved}
        ></botreel-player>
        ${this.recording && html`<botreel-editor .player=${this.player} .recording=${this.recording} .subject=${subject} .openedNotes=${this.openedNotes} .isOpen=${this.isWriting}></botreel-editor>`}
      </div>`;
  }

  protected override firstUpdated(): void {
    this.player.focus();
  }

  protected override updated(): void {
    const { version = '', isLive = false } = this.served ?? {};
    // While `play --watch` plays again, the earlier match stays on screen, at its place.
    const waits = this.catalog.isPlaying && this.served && (isLive ? this.recording?.result : version === '');
    if (version !== this.loadedVersion && !waits) this.requestLoad();
  }

  private requestLoad(): void {
    const version = (this.loadedVersion = this.served?.version ?? '');
    const isLive = this.served?.isLive;
    this.loading = this.loading.then(() =>
      version === this.loadedVersion ? this.load(isLive ? version : undefined) : undefined,
    );
  }

  private moved(): void {
    this.keepAddress();
    if (this.live) this.requestUpdate();
  }

  private async load(liveVersion: string | undefined): Promise<void> {
    const { player } = this;
    const { signal } = this.connection;
    try {
      if (liveVersion)
        await showLive(player, liveBytes(liveVersion, signal), (status) => (this.live = status));
      else await this.showWhole(await bytesOf(this.replay));
      this.wasLive = liveVersion !== undefined;
      this.recording = player.state && mainLine(player.state.tree).recording;
      this.warning = this.recording ? await disagreementIn(this.recording) : '';
    } catch (error) {
      if (signal.aborted) return;
      if (player.state) this.warning = messageOf(error);
      else player.fail(error);
    } finally {
      this.live = undefined;
      this.requestUpdate();
    }
  }

  private async showWhole(bytes: Uint8Array): Promise<void> {
    const { player, recording } = this;
    // The file of a match that was followed to its end is no news.
    if (this.wasLive && recording && digestOf(await loadReplay(bytes)) === digestOf(recording)) return;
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
