import { css, html, nothing } from 'lit';
import { markersOf } from '../../../engine/games/drawn/playback.ts';
import type { Drawing } from '../../../formats/drawn/model.ts';
import type { Turn } from '../../../formats/replay/model.ts';
import type { Marker, Overlay } from '../../player/debug-host.ts';
import type { Session } from '../../player/session.ts';
import type { Interaction } from '../../render/scene.ts';

/** More would only lie on top of each other. */
const DRAWN_MARKERS = 300;
const SHOWN_TOOLTIPS = 8;

/** What the player adds for a drawn replay: tooltips, a button for each toggle, and its markers. */
export class DrawnControls implements Overlay {
  static readonly styles = css`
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
      max-width: 100%;
      min-height: 24px;
      padding: 3px 10px;
      overflow: hidden;
      border-radius: 12px;
      font: inherit;
      white-space: nowrap;
      text-overflow: ellipsis;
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

  private pointer: PointerEvent | undefined;
  private marked: { last: Turn | undefined; markers: Marker[] } | undefined;
  private readonly disposal = new AbortController();

  constructor(readonly session: Session) {
    const follow = (event: Event): void => {
      const { target, type, pointerType } = event as PointerEvent;
      // A finger leaves as soon as it has tapped.
      if (type === 'pointerout' && pointerType === 'touch') return;
      const isOnBoard = type !== 'pointerout' && (target as Element).matches('[part=board]');
      if (isOnBoard || this.pointer) session.requestUpdate();
      this.pointer = isOnBoard ? (event as PointerEvent) : undefined;
    };
    for (const type of ['pointermove', 'pointerdown', 'pointerout'])
      session.element.renderRoot.addEventListener(type, follow, { signal: this.disposal.signal });
  }

  private get drawing(): Drawing | undefined {
    return this.session.recording.header.drawing as Drawing | undefined;
  }

  shapes(): unknown {
    return nothing;
  }

  markers(): readonly Marker[] {
    const { recording, scene } = this.session;
    const last = recording.turns.at(-1);
    if (!this.marked || this.marked.last !== last) {
      const all = markersOf(recording).map(({ turn, player, text }) => ({
        position: turn,
        label: `Turn ${turn}: ${text}`,
        color: scene.colors[player ?? -1] ?? 'var(--text)',
      }));
      const every = Math.ceil(all.length / DRAWN_MARKERS);
      this.marked = { last, markers: all.filter((_, index) => index % every === 0) };
    }
    return this.marked.markers;
  }

  overBoard(): unknown {
    const { interaction } = this.session.scene;
    return interaction && [this.toggles(interaction), this.tooltip(interaction)];
  }

  dispose(): void {
    this.disposal.abort();
    this.session.overlays.delete(this);
  }

  private toggles({ toggles }: Interaction): unknown {
    const { session } = this;
    const flip = (name: string): void => {
      toggles.set(name, !toggles.get(name));
      session.element.attachments.screen?.invalidate();
      session.draw();
      session.requestUpdate();
    };
    const buttons = this.drawing!.toggles.map(
      ({ name, title }) =>
        html`<button part="button" aria-pressed=${toggles.get(name)!} @click=${() => flip(name)}>
          ${title}
        </button>`,
    );
    const advice = 'To see them, import the replay with "botreel import FILE --assets DIR".';
    const lacksImages = this.drawing!.images.some(({ file }) => file === undefined);
    return html`<div class="toggles">
      ${buttons}${lacksImages ? html`<span title=${advice}>Images are missing: import with --assets</span>` : nothing}
    </div>`;
  }

  /** It opens towards the middle of the board, where there is room. */
  private tooltip(interaction: Interaction): unknown {
    const { pointer, session } = this;
    const { screen } = session.element.attachments;
    const point = pointer && screen?.pointAt(pointer);
    const texts = point ? interaction.tooltipsAt(session.recording, session.position, point) : [];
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
}
