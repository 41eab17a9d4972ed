import { html, nothing, type TemplateResult } from 'lit';
import type { Recording } from '../../engine/game/game.ts';
import { concatBytes } from '../../formats/bytes.ts';
import { ReplayDecoder } from '../../formats/replay/read.ts';
import type { BotreelPlayer } from '../player/define.ts';
import { readPlace } from '../player/place.ts';
import type { Session } from '../player/session.ts';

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
  // The place in the address may lie past the first bytes.
  let linked = readPlace(location.hash);
  let recording: Recording | undefined;
  try {
    for await (const piece of pieces) {
      decoder.push(piece);
      if (!recording) opening.push(piece);
      if (!decoder.header) continue;
      if (!recording) await player.load(concatBytes(opening));
      const { session } = player;
      if (!session) return;
      if (!recording && !linked) session.transport.seek(Infinity);
      recording ??= session.recording;
      const shown = recording.turns.length;
      for (const turn of decoder.turns.slice(shown)) recording.append(turn);
      if (recording.turns.length > shown || opening.splice(0).length > 0) session.updateLive(recording, true);
      if (linked) session.visit(linked);
      if (linked && linked.turn <= recording.end) linked = undefined;
      const waitingFor = recording.header.players[decoder.progress?.waitingFor ?? -1]?.name;
      onStatus({ turn: recording.end + 1, waitingFor });
    }
  } finally {
    if (recording) {
      recording.result = decoder.result;
      player.session?.updateLive(recording, false);
    }
  }
}

export function liveBar({ turn, waitingFor }: LiveStatus, session: Session): TemplateResult {
  const catchUp = (): void => {
    session.transport.seek(Infinity);
    session.element.focus();
  };
  return html`<p class="live">
    <b>Live</b>
    <span
      >Turn
      ${turn}${waitingFor === undefined ? ' is not in the file yet' : html`: waiting for <b>${waitingFor}</b>`}</span
    >
    ${session.isLive && !session.isFollowing ? html`<button class="button" @click=${catchUp}>Go to turn ${turn}</button>` : nothing}
  </p>`;
}
