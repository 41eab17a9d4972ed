import { css, html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { playerName } from '../../engine/replay/narrate.ts';
import { finalRanks } from '../../engine/replay/summary.ts';
import { shortened } from '../../formats/text.ts';
import type { FullScene } from '../scenes/registry.ts';
import { describeAbsence, type Standing, standingsOf, unitCardOf } from './describe.ts';
import { icon } from './icons.ts';
import { oneLine } from './shared-styles.ts';
import { describeViewpoint, endCard } from './standings.ts';
import { listedNotes, configure, isLive, notesOf, noteTurn, type PlayerState, showsEnding } from './state.ts';

/** Enough for the largest avatar on the densest screen. */
const AVATAR_PIXELS = 256;

function avatar(scene: FullScene, player: number): unknown {
  return guard([scene, player], () => {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = AVATAR_PIXELS;
    canvas.className = 'avatar';
    canvas.ariaHidden = 'true';
    // WebKit loses the picture of a canvas on the GPU that is not painted again when the layout changes.
    const context = canvas.getContext('2d', { willReadFrequently: true })!;
    context.setTransform(AVATAR_PIXELS, 0, 0, AVATAR_PIXELS, AVATAR_PIXELS / 2, AVATAR_PIXELS / 2);
    scene.paintAvatar(context, player, scene.colors[player]!);
    return canvas;
  });
}

function fitted(name: string): TemplateResult {
  return html`<span .style=${`--letters: ${name.length}`}>${name}</span>`;
}

function stat({ label, value, share }: Standing['stats'][number]): TemplateResult {
  return html`<div class="stat ${share === undefined ? '' : 'shared'}" .style=${`--share: ${share ?? 0}`}>
    <dt>${label}</dt>
    <dd>${value}</dd>
  </div>`;
}

/** Players sit left and right of the board in turn. */
export function panels(state: PlayerState): TemplateResult[] {
  const { recording, position, scene } = state;
  const all = standingsOf(state).map(({ name, stats, failure, isPartial }, player) => {
    const rows = scene.panelRows(recording, position, player);
    return html`<div
      class="panel ${failure ? 'out' : ''}"
      part="panel"
      .style=${`--team: ${scene.colors[player]}`}
    >
      ${avatar(scene, player)}
      <div class="name" part="name" title=${name}>${fitted(name)}</div>
      ${failure ? html`<div class="failure" title=${failure}>${failure}</div>` : nothing}
      ${isPartial ? html`<div class="partial">as far as seen</div>` : nothing}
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
    </div>`;
  });
  return ['left', 'right']
    .slice(0, all.length)
    .map(
      (side, index) =>
        html`<div class="side ${side}">${all.filter((_, player) => player % 2 === index)}</div>`,
    );
}

export function endScreen(state: PlayerState): TemplateResult | typeof nothing {
  if (!showsEnding(state)) return nothing;
  const { recording, scene } = state;
  const { headline, reason } = endCard(recording);
  const winner = recording.result?.winner ?? null;
  const details = recording.turns.at(-1)?.answers.flatMap(({ failure }) => failure ?? []) ?? [];
  const ranks = recording.header.players.length > 2 ? (finalRanks(recording) ?? []) : [];
  const ranking = ranks
    .map((rank, player) => ({ rank, name: playerName(recording, player), color: scene.colors[player] }))
    .sort((a, b) => a.rank - b.rank);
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
      @click=${() => configure(state, { endingDismissed: true })}
    >
      ${icon('close')}
    </button>
  </div>`;
}

function unitCard(state: PlayerState, unit: number): TemplateResult {
  const { name, player, hp, isOnBoard, command, message } = unitCardOf(state, unit);
  const color = state.scene.colors[player ?? -1] ?? 'var(--muted)';
  return html`<span class="unit" part="unit" .style=${`--team: ${color}`}>
    <b>${name}</b>
    ${isOnBoard ? nothing : html`<span>${describeAbsence(state.recording, unit)}</span>`}
    ${hp ? html`<span>${shortened(hp)} HP</span>` : nothing}
    ${command ? html`<code>${command}</code>` : nothing}
    ${message ? html`<q title=${message}>${message}</q>` : nothing}
  </span>`;
}

/** The line under the board: the selected unit, or else the heading of a note, or else what is being watched. */
export function caption(state: PlayerState, hasNotePanel: boolean): unknown {
  const { recording, selected, notice } = state;
  if (notice) return html`<b>${notice}</b>`;
  if (selected !== null) return unitCard(state, selected);
  const [turn, { title, notes }] = [noteTurn(state), notesOf(state)];
  const words = listedNotes(state)
    .filter(
      (note) => note.from <= turn && turn <= note.to && note.title && !(hasNotePanel && notes.includes(note)),
    )
    .map((note) => note.title)
    .join(' · ');
  if (words) return html`${icon('star')}<b title=${words}>${words}</b>`;
  if (!recording.result && !isLive(state))
    return html`${icon('warning')}<span>Incomplete replay: it stops after turn ${recording.end}</span>`;
  return html`<span
    >${[title ?? recording.game.title, describeViewpoint(recording)].filter(Boolean).join(' · ')}</span
  >`;
}

export const endingStyles = css`
  .ending ol {
    display: grid;
    grid-auto-columns: minmax(0, auto);
    gap: 2px 18px;
    max-width: 100%;
    margin: 8px 0 0;
    padding: 0;
    overflow: auto;
    list-style: none;
    text-align: left;
  }
  .ending ol:has(:nth-child(5)) {
    grid-auto-flow: column;
    grid-template-rows: repeat(4, auto);
  }
  .ending:has(ol) .avatar {
    width: clamp(32px, 10cqh, 72px);
  }
  .ending li {
    ${oneLine};
  }
  .ending li b {
    display: inline-block;
    width: 20px;
    margin-right: 8px;
    border-radius: 10px;
    background: var(--team);
    color: #0a0e1c;
    text-align: center;
  }
  .ending {
    position: absolute;
    top: 50%;
    left: 50%;
    display: flex;
    flex-direction: column;
    gap: 4px;
    align-items: center;
    width: max-content;
    min-width: min(86%, 300px);
    /* The board may be narrower than the words. */
    max-width: max(92%, min(92cqw, 340px));
    max-height: 96cqh;
    padding: 20px 24px;
    translate: -50% -50%;
    border: 1px solid var(--team);
    border-radius: 18px;
    background: linear-gradient(color-mix(in srgb, var(--team) 30%, var(--surface)), var(--surface) 130px);
    box-shadow: 0 12px 60px #0008;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .ending .avatar {
    flex: none;
    width: clamp(44px, 16cqh, 104px);
  }
  @container arena (height < 420px) {
    .ending:has(pre, ol) .avatar {
      display: none;
    }
    /* Many players' panels can leave a board that is smaller than their ranking. */
    .ending:has(ol) {
      max-height: max(100%, 150px);
      padding: 6px 16px;
      gap: 0;
    }
    .ending ol {
      row-gap: 0;
      margin-top: 2px;
    }
  }
  /* With no avatar above it, the headline is level with the close button. */
  .ending strong {
    margin: 0 22px;
    font-size: clamp(20px, 5.5cqh, 34px);
    line-height: 1.15;
  }
  .ending p {
    margin: 0;
    color: var(--muted);
  }
  .ending pre {
    align-self: stretch;
    margin: 8px 0 0;
    padding: 8px 10px;
    overflow: auto;
    border-radius: 8px;
    background: var(--background);
    font-size: 12px;
    text-align: left;
    white-space: pre-wrap;
  }
  .ending .tool {
    position: absolute;
    top: 6px;
    right: 6px;
  }
`;
