import { css, html, nothing } from 'lit';
import { markersOf } from '../../engine/games/drawn/playback.ts';
import type { Turn } from '../../formats/replay/model.ts';
import type { Marker, Plugin } from '../player/plugin.ts';
import { oneLine } from '../player/shared-styles.ts';
import { notify, type PlayerState } from '../player/state.ts';
import type { Interaction } from '../render/scene.ts';

const styles = css`
  .toggles {
    position: absolute;
    inset: auto 6px 6px;
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    font-size: 12px;
    pointer-events: none;
  }
  .toggles > * {
    ${oneLine};
    max-width: 100%;
    min-height: 24px;
    padding: 3px 10px;
    border: 1px solid #ffffff38;
    border-radius: 12px;
    background: #0b0f1cf0;
    color: #fff;
    font: inherit;
    pointer-events: auto;
  }
  .toggles button {
    cursor: pointer;
  }
  .toggles button::before {
    content: '';
    display: inline-block;
    width: 6px;
    height: 6px;
    margin-right: 6px;
    border: 1px solid;
    border-radius: 50%;
  }
  .toggles [aria-pressed='true']::before {
    border-color: #5ee6a0;
    background: #5ee6a0;
  }
`;

function toggleButtons(state: PlayerState, { toggles }: Interaction): unknown {
  const drawing = state.recording.game.drawing!;
  const flip = (name: string): void => {
    const isOn = !toggles.get(name);
    for (const player of state.clock.players) {
      const own = player.scene.interaction?.toggles;
      if (own?.has(name)) own.set(name, isOn);
      notify(player, 'picture');
    }
  };
  const buttons = drawing.toggles.map(
    ({ name, title }) =>
      html`<button part="button" aria-pressed=${toggles.get(name)!} @click=${() => flip(name)}>
        ${title}
      </button>`,
  );
  const advice = 'To see them, import the replay with "botreel import FILE --assets DIR".';
  const lacksImages = drawing.images.some(({ file }) => file === undefined);
  return html`<div class="toggles">
    ${buttons}${lacksImages ? html`<span title=${advice}>Images are missing: import with --assets</span>` : nothing}
  </div>`;
}

/** The plug-in for a drawn replay: tooltips, a button for each toggle, and its markers. */
export function createDrawnControls(state: PlayerState): Plugin {
  let marked: { last: Turn | undefined; markers: Marker[] } | undefined;
  return {
    styles,
    markers() {
      const { recording, scene } = state;
      const last = recording.turns.at(-1);
      if (marked && marked.last === last) return marked.markers;
      const markers = markersOf(recording).map(({ turn, player, text }) => ({
        position: turn,
        label: `Turn ${turn}: ${text}`,
        color: scene.colors[player ?? -1] ?? 'var(--text)',
      }));
      marked = { last, markers };
      return markers;
    },
    tooltips: (point) => state.scene.interaction?.tooltipsAt(state.recording, state.position, point) ?? [],
    overBoard: () => state.scene.interaction && toggleButtons(state, state.scene.interaction),
  };
}
