import { html, nothing, type TemplateResult } from 'lit';
import { unitName } from '../../engine/replay/narrate.ts';
import type { LogLine } from '../../formats/drawing-lines.ts';
import type { Unit } from '../../formats/replay/model.ts';
import { printable } from '../../formats/text.ts';
import { type Desk, PAGE } from './desk.ts';

export function dot(desk: Desk, player: number | null | undefined): TemplateResult {
  return html`<i class="dot" .style=${`color: ${desk.colorOf(player)}`}></i>`;
}

export function titleOf({ host }: Desk, unit: Unit): string {
  return unitName(host.recording, unit).replace(/^./, (first) => first.toUpperCase());
}

export function hint(text: unknown): TemplateResult {
  return html`<p class="hint">${text}</p>`;
}

export function chip(label: unknown, pressed: boolean, press: () => void, title?: string): TemplateResult {
  return html`<button class="chip" aria-pressed=${pressed} title=${title ?? nothing} @click=${press}>
    ${label}
  </button>`;
}

export function action(label: string, run: () => unknown, fullLabel?: string): TemplateResult {
  return html`<button class="action" aria-label=${fullLabel ?? nothing} @click=${run}>${label}</button>`;
}

export function section(title: string, content: unknown, tools?: unknown): TemplateResult {
  return html`<div class="part" role="group" aria-label=${title}>
    <div class="heading"><span class="title">${title}</span>${tools}</div>
    ${content}
  </div>`;
}

export function notAsked(desk: Desk, player: number): TemplateResult {
  const asked = desk.host.recording.turns.findLast(
    ({ turn, answers }) => turn < desk.turn && answers[player]?.asked,
  )?.turn;
  const go = (): void => {
    desk.keepFocus();
    desk.goBefore(asked!);
  };
  return html`<div class="line">
    ${hint('Nothing was read: an earlier plan is running.')}${asked ? action(`Go to turn ${asked}`, go) : nothing}
  </div>`;
}

/** The first rows of a list, and a button for more. */
export function paged<T>(desk: Desk, items: readonly T[], row: (item: T) => unknown): TemplateResult {
  const more = action('Show more', () => desk.choose({ rows: desk.rows + PAGE }));
  return html`<div class="list">${items.slice(0, desk.rows).map(row)}</div>
    ${items.length > desk.rows ? more : nothing}`;
}

export function textBox(content: unknown): TemplateResult {
  return html`<pre class="text" tabindex="0">${content}</pre>`;
}

/** Drawings are left out, unless something is wrong with them. Plain lines share one node, however many they are. */
export function logBox(lines: readonly LogLine[]): unknown {
  const parts: (string | TemplateResult)[] = [];
  let problems = 0;
  for (const { text, mark, problem } of lines) {
    if (mark) continue;
    const line = `${printable(text)}\n`;
    const last = parts.at(-1);
    if (problem && problems++ < PAGE) parts.push(line, html`<span class="problem">${problem}</span>`);
    else if (typeof last === 'string') parts[parts.length - 1] = last + line;
    else parts.push(line);
  }
  return parts.length > 0 ? textBox(parts) : undefined;
}
