import { html, nothing, type TemplateResult } from 'lit';
import type { Recording } from '../../engine/game/game.ts';
import { concatBytes } from '../../formats/bytes.ts';
import { ReplayDecoder } from '../../formats/replay/read.ts';
import type { BotreelPlayer } from '../player/element.ts';
import { readPlace } from '../player/place.ts';
import { configure, isLive, type PlayerState } from '../player/state.ts';
import { growMatch, isFollowing, seek, visit } from '../player/transport.ts';

/** What a live match is doing now. */
export interface LiveStatus {
  turn: number;
  /** The name of the bot that has been asked, if the file tells. */
  waitingFor: string | undefined;
}

/** Shows a match in a player while its bytes come, and returns when no more will. */
export async function showLive(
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
      if (!recording) await player.load(concatBytes(opening));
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

export function liveBar(
  { turn, waitingFor }: LiveStatus,
  state: PlayerState,
  player: HTMLElement,
): TemplateResult {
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
