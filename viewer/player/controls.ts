import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { phaseOf, startOf, turnOf } from '../../engine/replay/position.ts';
import type { Caption } from '../../formats/replay/model.ts';
import { type Action, ACTIONS, actionsOf } from './actions.ts';
import { type Icon, icon } from './icons.ts';
import type { Session } from './session.ts';
import { SPEEDS } from './transport.ts';

const KEY_NAMES: Readonly<Record<string, string>> = {
  ' ': 'Space',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};

export function keyOf({ keys: [key = ''] }: Action): string {
  return KEY_NAMES[key] ?? key.replace(/^[A-Z]$/, '⇧$&');
}

function button(session: Session, name: Icon & keyof typeof ACTIONS): TemplateResult {
  const action = ACTIONS[name];
  return html`<button
    class="tool ${name}"
    part="button"
    aria-label=${action.label}
    title="${action.label} (${keyOf(action)})"
    @click=${() => action.run(session)}
  >
    ${icon(name)}
  </button>`;
}

function playButton(session: Session): TemplateResult {
  const label = session.playing ? 'Pause' : 'Play';
  const idle = session.position >= session.range.end ? 'again' : 'play';
  return html`<button
    class="tool main"
    part="button play"
    aria-label=${label}
    title="${label} (Space)"
    @click=${() => session.transport.toggle()}
  >
    ${icon(session.playing ? 'pause' : idle)}
  </button>`;
}

/** Styles are set as a property, because a Content Security Policy forbids the attribute. */
function scrubber(session: Session): TemplateResult {
  const { replay, transport } = session;
  const { range, position } = transport;
  const phases = replay.game.phases.length;
  const percent = (at: number): string => `${transport.shareOf(at) * 100}%`;
  const span = (kind: string, start: number, end: number): TemplateResult =>
    html`<i class=${kind} .style=${`left: ${percent(start)}; right: calc(100% - ${percent(end)})`}></i>`;
  const chapter = ({ from, to }: Caption): TemplateResult => span('chapter', from - 1, to);
  const markers = session.shownOverlays
    .flatMap((overlay) => overlay.markers())
    .map(
      ({ position: at, label, color }) =>
        html`<i
          class="marker"
          title=${label}
          .style=${`left: ${percent(at)}; color: ${color}`}
          @click=${() => session.transport.seek(at)}
        ></i>`,
    );
  return html`<div class="scrubber" part="scrubber">
    <input
      type="range"
      aria-label="Position"
      aria-valuetext="Turn ${turnOf(session.transport.position)} of ${replay.end}"
      min=${range.start}
      max=${transport.toTrack(range.end)}
      step=${1 / phases}
      .value=${live(String(transport.toTrack(position)))}
      @input=${({ target }: Event) =>
        transport.seek(
          transport.fromTrack(Math.round((target as HTMLInputElement).valueAsNumber * phases) / phases),
        )}
    />
    <div class="track" aria-hidden="true">
      <i class="played"></i
      >${session.chapters.map(chapter)}${session.transport.gaps.map(({ start, end }) => span('skipped', start, end))}${markers}<i
        class="thumb"
      ></i>
    </div>
  </div>`;
}

/** The phase that is playing or has just ended. Before a turn there is none. */
function currentPhase({ replay, transport: { position, range } }: Session): number | undefined {
  const isBefore = position === range.start || position === startOf(turnOf(position));
  return isBefore ? undefined : phaseOf(position, replay.game.phases.length);
}

function phasePills(session: Session): TemplateResult {
  const current = currentPhase(session);
  return html`<span class="phases" aria-hidden="true">
    ${session.replay.game.phases.map((name, phase) => html`<span class=${phase === current ? 'now' : ''}>${name}</span>`)}
  </span>`;
}

function speedPicker({ element }: Session): TemplateResult {
  const speeds = [...new Set([...SPEEDS, element.speed])].sort((a, b) => a - b);
  return html`<select
    class="tool speed"
    aria-label="Speed"
    title="Speed (- and +)"
    @change=${({ target }: Event) => (element.speed = Number((target as HTMLSelectElement).value))}
  >
    ${speeds.map((speed) => html`<option value=${speed} .selected=${live(speed === element.speed)}>${speed}×</option>`)}
  </select>`;
}

function chaptersMenu(session: Session): TemplateResult {
  const play = ({ from }: Caption): void => {
    session.ui.toggleMenu(undefined);
    session.element.focus({ preventScroll: true });
    session.transport.seek(from - 1);
    session.transport.play();
  };
  return html`<div class="menu" part="menu" role="group" aria-label="Highlights">
    <label class="only">
      <input
        type="checkbox"
        .checked=${session.chaptersOnly}
        @change=${() => session.playChaptersOnly(!session.chaptersOnly)}
      />
      Play only the highlights
    </label>
    ${session.chapters.map(
      (chapter) =>
        html`<button @click=${() => play(chapter)}>
          <small>${chapter.from}–${chapter.to}</small><span>${chapter.title}</span>
        </button>`,
    )}
  </div>`;
}

export function keysMenu(session: Session): TemplateResult {
  return html`<div class="menu" part="menu" role="group" aria-label="Keys" tabindex="0">
    ${actionsOf(session).map((action) => html`<p><kbd>${keyOf(action)}</kbd>${action.label}</p>`)}
  </div>`;
}

function chaptersButton(session: Session): TemplateResult {
  return html`<button
    class="tool ${session.chaptersOnly ? 'on' : ''}"
    part="button"
    aria-label="Highlights"
    title="Highlights"
    aria-expanded=${session.ui.menu === 'chapters'}
    @click=${() => session.ui.toggleMenu('chapters')}
  >
    ${icon('chapters')}
  </button>`;
}

export function controls(session: Session): TemplateResult {
  const {
    replay,
    ui: { menu },
  } = session;
  const hasPhases = replay.game.phases.length > 1;
  return html`<div class="seek">
      ${scrubber(session)}
      ${hasPhases ? html`<span class="phase-name" aria-hidden="true">${replay.game.phases[currentPhase(session) ?? -1]}</span>` : nothing}
      <span class="counter" part="counter" .style=${`--digits: ${String(replay.end).length}`}>
        Turn <b>${turnOf(session.transport.position)}</b> / ${replay.end}
      </span>
    </div>
    <div class="tools">
      ${button(session, 'previousTurn')} ${hasPhases ? button(session, 'previousPhase') : nothing}
      ${playButton(session)} ${hasPhases ? button(session, 'nextPhase') : nothing}
      ${button(session, 'nextTurn')}
      <span class="gap">${hasPhases ? phasePills(session) : nothing}</span>
      ${speedPicker(session)} ${session.chapters.length > 0 ? chaptersButton(session) : nothing}
      ${menu === 'chapters' ? chaptersMenu(session) : nothing} ${button(session, 'camera')}
      ${menu === 'camera' ? session.element.attachments.presenter?.menu() : nothing}
      ${button(session, 'link')} ${button(session, 'picture')} ${button(session, 'keys')}
      ${menu === 'keys' ? keysMenu(session) : nothing}
      ${document.fullscreenEnabled ? button(session, 'fullscreen') : nothing}
    </div>`;
}
