import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Mistake } from '../../engine/game.ts';
import { mistakeKinds } from '../../engine/replay/find.ts';
import type { Desk } from './desk.ts';
import { chip, dot, hint, paged } from './parts.ts';

function filters(desk: Desk): TemplateResult {
  const { study, suspect, game } = desk;
  const { players } = study.recording.header;
  const playerChips = players.map(({ name }, player) =>
    chip([dot(desk, player), name], suspect === player, () => desk.choose({ suspect: player })),
  );
  const everyone = chip('Everyone', suspect === null, () => desk.choose({ suspect: null }));
  const kindChips = Object.entries(mistakeKinds(game)).map(([kind, meaning]) => {
    const count = study.mistakes.filter(
      (made) => made.kind === kind && made.player === (suspect ?? made.player),
    ).length;
    const isOn = desk.kind === kind;
    const label = html`${kind.replaceAll('-', ' ')} <b>${count}</b>`;
    return count > 0 || isOn
      ? chip(label, isOn, () => desk.choose({ kind: isOn ? null : kind }), meaning)
      : nothing;
  });
  return html`<div class="part">
    ${players.length > 1 ? html`<div class="line" role="group" aria-label="Whose mistakes">${playerChips}${everyone}</div>` : nothing}
    <div class="line" role="group" aria-label="Kind of mistake">${kindChips}</div>
  </div>`;
}

function list(desk: Desk): TemplateResult {
  const mistakes = desk.mistakesIn(desk.study);
  const visit = ({ turn, unit }: Mistake): void => {
    desk.keepFocus();
    desk.goBefore(turn, unit);
    desk.choose({ tab: unit === null ? 'Bots' : 'Unit' });
  };
  const row = (made: Mistake): TemplateResult =>
    html`<button class="row" aria-current=${made.turn === desk.turn} @click=${() => visit(made)}>
      <small>${made.turn}</small>${dot(desk, made.player)}<span>${made.text}</span>
    </button>`;
  if (mistakes.length === 0) return hint('No mistakes were found.');
  return html`<div class="part">
    ${hint(html`By turn. They are marked on the scrubber, and <kbd>n</kbd> and <kbd>p</kbd> go through them.`)}
    ${paged(desk, mistakes, row)}
  </div>`;
}

export function mistakesTab(desk: Desk): unknown {
  return guard([desk.study, desk.suspect, desk.kind, desk.rows, desk.turn], () => [
    filters(desk),
    list(desk),
  ]);
}
