import { html, nothing, svg, type TemplateResult } from 'lit';
import type { Theme } from '../render/theme.ts';
import { controls, keysMenu } from './controls.ts';
import { icon } from './icons.ts';
import { caption, endScreen, panels } from './panels.ts';
import type { Session } from './session.ts';

export interface FrameState {
  session: Session | undefined;
  theme: Theme;
  /** Shown in place of the board while there is no session. */
  status: { kind: 'empty' | 'loading' } | { kind: 'error'; message: string; retry: (() => void) | undefined };
  hasControls: boolean;
}

const BRACKETS = 'M-.58-.26v-.32h.32M.26-.58h.32v.32M.58.26v.32h-.32M-.26.58h-.32v-.32';

function crowding(players: number): string {
  return players > 4 ? 'crowded packed' : players > 2 ? 'crowded' : '';
}

function selection({ replay, position, selected }: Session): unknown {
  if (!replay.units(position).some(({ id }) => id === selected)) return nothing;
  return svg`<g class="selection"><path d=${BRACKETS} /><path d=${BRACKETS} /></g>`;
}

function pick(session: Session | undefined, event: MouseEvent): number | null {
  const point = session?.element.attachments.screen?.pointAt(event);
  return (point && session?.replay.unitAt(point, session.position)?.id) ?? null;
}

function placeholder(status: FrameState['status']): TemplateResult {
  if (status.kind === 'error') {
    return html`<div class="status error" part="error" role="alert">
      ${icon('warning')}<strong>This replay cannot be shown</strong>
      <p>${status.message}</p>
      ${status.retry ? html`<button @click=${status.retry}>Try again</button>` : nothing}
    </div>`;
  }
  return html`<div class="status ${status.kind}" part="loading">
    <span class="cells" aria-hidden="true"><i></i><i></i><i></i><i></i></span>
    <p>${status.kind === 'loading' ? 'Loading the replay…' : 'No replay yet'}</p>
  </div>`;
}

function isWide({ recording: { header }, scene: { area } }: Session): boolean {
  return header.drawing !== undefined && header.players.length <= 2 && area.width > 1.5 * area.height;
}

function arenaStyle(session: Session | undefined): string {
  if (!session) return '';
  const { players } = session.recording.header;
  const { width, height } = session.scene.area;
  const [left, right] = session.scene.colors;
  const sides = Math.min(2, players.length);
  return `--ratio: ${width / height}; --sides: ${sides}; --tiers: ${Math.ceil(players.length / 2)}; --left: ${left}; --right: ${sides > 1 ? right : left}`;
}

function forScreenReaders(session: Session | undefined): TemplateResult {
  const board = session && !session.playing ? session.replay.describeBoard(session.position) : [];
  return html`<div class="unseen">
    <p role="status" aria-live="polite">${session?.ui.announcement}</p>
    <div id="board-text">${board.map((sentence) => html`<p>${sentence}</p>`)}</div>
  </div>`;
}

export function frame({ session, theme, status, hasControls }: FrameState): TemplateResult {
  const tools = session?.ui.hidesDebugger ? undefined : session?.element.attachments.debugger;
  const presenter = session?.element.attachments.presenter;
  const [gestures, notes] = [session?.gestures, presenter?.panel()];
  const closeMenu = ({ target }: Event): void => {
    if (session?.ui.menu && !(target as Element).closest('.controls, .menu'))
      session.ui.toggleMenu(undefined);
  };
  // Without controls, a click is the only way to play for a reader who has no keyboard.
  const playsOnClick = !hasControls && !session?.isShared;
  const click = (event: MouseEvent): void => {
    const target = event.target as Element;
    if (session?.gestures.hasDragged && target.matches('[part=board]')) return;
    if (playsOnClick && !target.closest('button, pre')) session?.transport.toggle();
    else if (target.matches('[part=board]')) session?.select(pick(session, event));
  };
  return html`<div class="frame ${theme}" part="frame" @pointerdown=${closeMenu}>
    <div class="columns ${tools ? 'debugging' : ''}" ?hidden=${!session} .style=${arenaStyle(session)}>
      <div class="main-column">
        <div
          class="arena ${session && isWide(session) ? 'wide' : ''} ${playsOnClick ? 'pointing' : ''}"
          @click=${click}
        >
          <div class="seats ${crowding(session?.recording.header.players.length ?? 0)}">
            <div
              class="board ${presenter?.fills ? 'filling' : ''}"
              @wheel=${gestures}
              @pointerdown=${gestures}
              @pointermove=${gestures}
              @pointerup=${gestures}
              @pointercancel=${gestures}
            >
              <canvas
                part="board"
                role="img"
                aria-label=${session ? `${session.replay.game.title}: ${session.replay.title}` : 'Board'}
                aria-details="board-text"
                @pointermove=${(event: PointerEvent) =>
                  (event.target as Element).classList.toggle('pointing', pick(session, event) !== null)}
              ></canvas>
              <svg class="overlay" aria-hidden="true">
                <g id="over">
                  <g>${session?.shownOverlays.map((overlay) => overlay.shapes())}</g>
                  ${session && selection(session)}
                </g>
                <g class="copies"></g>
              </svg>
              ${[...(session?.overlays ?? [])].map((overlay) => overlay.overBoard?.())}
              ${session && endScreen(session)}
            </div>
            ${session && panels(session)}
          </div>
        </div>
        ${notes}
        <div class="caption" part="caption">${session && caption(session, notes !== undefined)}</div>
        ${tools?.below()}
        ${session && hasControls ? html`<div class="controls" part="controls">${controls(session)}</div>` : nothing}
        ${playsOnClick && session?.ui.menu === 'keys' ? html`<div class="menu-anchor">${keysMenu(session)}</div>` : nothing}
      </div>
      ${tools ? html`<div class="debugger" part="debugger">${tools.side()}</div>` : nothing}
    </div>
    ${session ? nothing : placeholder(status)} ${forScreenReaders(session)}
  </div>`;
}
