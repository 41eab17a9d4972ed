import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { shortened } from '../../formats/text.ts';
import type { FullScene } from '../scenes/registry.ts';
import { icon } from './icons.ts';
import type { Panel } from './loaded-replay.ts';
import type { Session } from './session.ts';

/** Enough for the largest avatar on the densest screen. */
const AVATAR_PIXELS = 256;

function avatar(scene: FullScene, player: number): unknown {
  return guard([scene, player], () => {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = AVATAR_PIXELS;
    canvas.className = 'avatar';
    canvas.ariaHidden = 'true';
    const context = canvas.getContext('2d')!;
    context.setTransform(AVATAR_PIXELS, 0, 0, AVATAR_PIXELS, AVATAR_PIXELS / 2, AVATAR_PIXELS / 2);
    scene.paintAvatar(context, player, scene.colors[player]!);
    return canvas;
  });
}

function stat({ label, value, share }: Panel['stats'][number]): TemplateResult {
  return html`<div class="stat ${share === undefined ? '' : 'shared'}" .style=${`--share: ${share ?? 0}`}>
    <dt>${label}</dt>
    <dd>${value}</dd>
  </div>`;
}

/** Players sit left and right of the board in turn. */
export function panels({ replay, position, scene }: Session): TemplateResult[] {
  const all = replay.panels(position).map(
    ({ name, color, stats, rows, failure }, player) =>
      html`<div class="panel ${failure ? 'out' : ''}" part="panel" .style=${`--team: ${color}`}>
        ${avatar(scene, player)}
        <div class="name" part="name" title=${name}>${name}</div>
        ${failure ? html`<div class="failure" title=${failure}>${failure}</div>` : nothing}
        <dl class="stats">${stats.map(stat)}</dl>
        ${
          rows.length > 0
            ? html`<dl class="rows">
                ${rows.map(
                  ({ label, value }) =>
                    html`<div class=${value === '' ? 'blank' : ''}>
                      <dt>${label}</dt>
                      <dd title=${value}>${value}</dd>
                    </div>`,
                )}
              </dl>`
            : nothing
        }
      </div>`,
  );
  return ['left', 'right']
    .slice(0, all.length)
    .map(
      (side, index) =>
        html`<div class="side ${side}">${all.filter((_, player) => player % 2 === index)}</div>`,
    );
}

export function endScreen(session: Session): TemplateResult | typeof nothing {
  const { replay, scene } = session;
  if (!session.showsEnding) return nothing;
  const { headline, reason, details, winner, ranking } = replay.ending;
  const team = winner === null ? 'var(--muted)' : scene.colors[winner];
  return html`<div class="ending" part="ending" .style=${`--team: ${team}`}>
    ${winner === null ? nothing : avatar(scene, winner)}
    <strong>${headline}</strong>
    <p>${reason}</p>
    ${
      ranking.length > 0
        ? html`<ol>
            ${ranking.map(({ rank, name, color }) => html`<li .style=${`--team: ${color}`}><b>${rank}</b>${name}</li>`)}
          </ol>`
        : nothing
    }
    ${details.map((detail) => html`<pre tabindex="0">${detail}</pre>`)}
    <button
      class="tool"
      aria-label="Show the board"
      title="Show the board"
      @click=${() => session.ui.dismissEnding(true)}
    >
      ${icon('close')}
    </button>
  </div>`;
}

function unitCard({ replay, position }: Session, unit: number): TemplateResult {
  const { name, color = 'var(--muted)', hp, isOnBoard, command, message } = replay.unitCard(unit, position);
  return html`<span class="unit" part="unit" .style=${`--team: ${color}`}>
    <b>${name}</b>
    ${isOnBoard ? nothing : html`<span>not on the board</span>`}
    ${hp ? html`<span>${shortened(hp)} HP</span>` : nothing}
    ${command ? html`<code>${command}</code>` : nothing}
    ${message ? html`<q title=${message}>${message}</q>` : nothing}
  </span>`;
}

/** The line under the board: the selected unit, or else the chapter, or else what is being watched. */
export function caption(session: Session, hasNotePanel: boolean): unknown {
  const {
    replay,
    toldTurn: turn,
    selected,
    ui: { notice },
  } = session;
  if (notice) return html`<b>${notice}</b>`;
  if (selected !== null) return unitCard(session, selected);
  const now = session.chapters.filter(({ from, to }) => from <= turn && turn <= to);
  const told = now.filter((note) => note.title && !(hasNotePanel && replay.written.notes.includes(note)));
  const words = told.map(({ title }) => title).join(' · ');
  if (words) return html`${icon('chapters')}<b title=${words}>${words}</b>`;
  const { result } = replay.recording;
  if (!result && !session.isLive)
    return html`${icon('warning')}<span>Incomplete replay: it stops after turn ${replay.end}</span>`;
  return html`<span>${replay.written.title ?? replay.game.title}</span>`;
}
