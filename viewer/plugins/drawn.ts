import { css, html, nothing } from 'lit';
import { markersOf } from '../../engine/games/drawn/playback.ts';
import type { Turn } from '../../formats/replay/model.ts';
import type { Marker, PlayerElement, Plugin } from '../player/plugin.ts';
import { oneLine } from '../player/shared-styles.ts';
import { notify, type PlayerState } from '../player/state.ts';
import type { Interaction } from '../render/scene.ts';

const SHOWN_TOOLTIPS = 8;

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
  .toggles > *,
  .tooltip {
    border: 1px solid #ffffff38;
    background: #0b0f1cf0;
    color: #fff;
  }
  .toggles > * {
    ${oneLine};
    max-width: 100%;
    min-height: 24px;
    padding: 3px 10px;
    border-radius: 12px;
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
  .tooltip {
    position: absolute;
    z-index: 1;
    width: max-content;
    max-height: 100%;
    padding: 5px 9px;
    overflow: hidden;
    border-radius: 6px;
    font-size: 12px;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  .tooltip div {
    white-space: pre-wrap;
  }
  .tooltip div + div {
    margin-top: 4px;
    padding-top: 4px;
    border-top: 1px solid #ffffff38;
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

/** It opens towards the middle of the board, where there is room. */
function tooltip(
  state: PlayerState,
  { screen }: PlayerElement,
  interaction: Interaction,
  pointer?: PointerEvent,
): unknown {
  const point = pointer && screen?.pointAt(pointer);
  const texts = point ? interaction.tooltipsAt(state.recording, state.position, point) : [];
  if (texts.length === 0) return nothing;
  const { left, top, width, height } = screen!.canvas.getBoundingClientRect();
  const [x, y] = [(100 * (pointer!.clientX - left)) / width, (100 * (pointer!.clientY - top)) / height];
  const across = x < 50 ? `left: calc(${x}% + 14px)` : `right: calc(${100 - x}% + 8px)`;
  const down = y < 50 ? `top: calc(${y}% + 8px)` : `bottom: calc(${100 - y}% + 8px)`;
  const style = `${across}; ${down}; max-width: calc(${Math.max(x, 100 - x)}% - 16px)`;
  return html`<div class="tooltip" role="tooltip" .style=${style}>
    ${texts.slice(-SHOWN_TOOLTIPS).map((text) => html`<div>${text}</div>`)}
  </div>`;
}

/** The plug-in for a drawn replay: tooltips, a button for each toggle, and its markers. */
export function createDrawnControls(state: PlayerState, element: PlayerElement): Plugin {
  let pointer: PointerEvent | undefined;
  let marked: { last: Turn | undefined; markers: Marker[] } | undefined;
  const disposal = new AbortController();
  const follow = (event: Event): void => {
    const { target, type, pointerType } = event as PointerEvent;
    // A finger leaves as soon as it has tapped.
    if (type === 'pointerout' && pointerType === 'touch') return;
    const isOnBoard = type !== 'pointerout' && (target as Element).matches('[part=board]');
    if (isOnBoard || pointer) notify(state, 'panels');
    pointer = isOnBoard ? (event as PointerEvent) : undefined;
  };
  for (const type of ['pointermove', 'pointerdown', 'pointerout'])
    element.renderRoot.addEventListener(type, follow, { signal: disposal.signal });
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
    overBoard() {
      const { interaction } = state.scene;
      return (
        interaction && [toggleButtons(state, interaction), tooltip(state, element, interaction, pointer)]
      );
    },
    dispose: () => disposal.abort(),
  };
}
