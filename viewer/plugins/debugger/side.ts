import { html, nothing, type TemplateResult } from 'lit';
import { Directive, directive, type ElementPart } from 'lit/directive.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import { disqualifications } from '../../../engine/match/disqualification.ts';
import { playerName } from '../../../engine/replay/narrate.ts';
import { hasViewpoint } from '../../../engine/replay/viewpoint.ts';
import { configureAll, isLive } from '../../player/state.ts';
import { plural, printable } from '../../../formats/text.ts';
import { botsTab } from './bots-tab.ts';
import { changeSummary } from './change-summary.ts';
import { eventsTab } from './events-tab.ts';
import { logTab } from './log-tab.ts';
import { action, chip, failureList, hint } from './parts.ts';
import { mistakeCount } from './review-list.ts';
import { reviewTab } from './review-tab.ts';
import { type DebuggerState, type Tab, TABS } from './state.ts';
import { unitTab } from './unit-tab.ts';

const PANELS: Record<Tab, (state: DebuggerState) => unknown> = {
  Unit: unitTab,
  Bots: botsTab,
  Events: eventsTab,
  Log: logTab,
  Review: reviewTab,
};

/** Scrolls an element once, when it has been put on the page. */
const scrolledTo = directive(
  class extends Directive {
    private isDone = false;

    override update({ element }: ElementPart, [top]: [number]): void {
      if (!this.isDone && top > 0) queueMicrotask(() => (element.scrollTop = top));
      this.isDone = true;
    }

    render(_top: number): void {}
  },
);

function viewpointPicker({ host }: DebuggerState): TemplateResult {
  const { recording } = host;
  const choices = [null, ...recording.header.players.keys()];
  const choose = ({ target }: Event): void =>
    configureAll(host, { chosenViewpoint: choices[(target as HTMLSelectElement).selectedIndex] });
  const option = (player: number | null): TemplateResult =>
    html`<option value=${player ?? ''} .selected=${live(player === (recording.viewpoint?.player ?? null))}>
      ${player === null ? 'Everything' : `${playerName(recording, player)}'s view`}
    </option>`;
  return html`<select class="viewpoint" aria-label="Point of view" title="Point of view" @change=${choose}>
    ${choices.map(option)}
  </select>`;
}

/** A switch for each layer that a bot named, and the way to this turn's lines that could not be read. */
function botLayers(state: DebuggerState): unknown {
  const { analysis, now, hiddenLayers, layers } = state;
  const names = layers.drawings ? analysis.layers : [];
  const bad = now.answers.flatMap((_, player) => now.log(player).filter(({ problem }) => problem));
  if (names.length + bad.length === 0) return nothing;
  return html`<div class="line bot-layers" role="group" aria-label="The bots' layers">
    ${names.map((name) => chip(printable(name), !hiddenLayers.has(name), () => state.toggleBotLayer(name)))}
    ${bad.length > 0 ? action(`⚠ ${plural(bad.length, 'bad line')}`, () => state.choose({ tab: 'Bots' })) : nothing}
  </div>`;
}

function turnBar(state: DebuggerState): TemplateResult {
  const { turn, host, layers, game, phasesDone } = state;
  const layer = (name: keyof DebuggerState['layers'], label: string, title: string): TemplateResult =>
    chip(label, layers[name], () => state.toggle(name), title);
  return html`<div class="turn-bar">
    <b>Turn ${turn}</b>
    <div class="switch" role="group" aria-label="The board">
      ${chip('Before', !host.clock.playing && phasesDone === 0, () => state.goBefore(turn), 'The board that the bots saw ([ and ])')}
      ${chip('After', !host.clock.playing && host.position === turn, () => state.goTo(turn), 'The board that the turn left')}
    </div>
    <div class="layers" role="group" aria-label="On the board">
      ${game.explainer?.intent ? layer('arrows', 'Arrows', 'All commands (a)') : nothing}
      ${game.sight ? layer('sight', 'Sight', 'What the selected unit saw (v)') : nothing}
      ${layer('drawings', 'Drawings', 'What the bots drew (d)')}
      ${hasViewpoint(host.recording) ? viewpointPicker(state) : nothing}
    </div>
    ${botLayers(state)}
  </div>`;
}

function tabList(state: DebuggerState): TemplateResult {
  const move = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const index = (TABS.indexOf(state.tab) + step + TABS.length) % TABS.length;
    state.choose({ tab: TABS[index] });
    (event.currentTarget as Element).querySelectorAll('button')[index]?.focus();
  };
  // After a click the arrow keys should go on stepping through the match, and not through the tabs.
  const open = (tab: Tab, { detail: clicks }: MouseEvent): void => {
    state.choose({ tab });
    if (clicks > 0) state.keepFocus();
  };
  const count = mistakeCount(state) + disqualifications(state.host.recording).filter(Boolean).length;
  const button = (tab: Tab, index: number): TemplateResult =>
    html`<button
      role="tab"
      title="${tab} (${index + 1})"
      aria-selected=${tab === state.tab}
      aria-controls="debug-panel"
      tabindex=${tab === state.tab ? 0 : -1}
      @click=${(event: MouseEvent) => open(tab, event)}
    >
      ${tab}${tab === 'Review' && count > 0 ? html` <small>${count > 999 ? '999+' : count}</small>` : nothing}
    </button>`;
  return html`<div class="tabs" role="tablist" aria-label="Debugger" @keydown=${move}>
    ${TABS.map(button)}
  </div>`;
}

export function side(state: DebuggerState): TemplateResult {
  const { tab } = state;
  const hasTurns = state.host.recording.turns.length > 0;
  const noTurns = isLive(state.host) ? 'No turn has been played yet.' : 'This replay has no turns.';
  // A list keeps its place, and a unit's panel opens from its top.
  const unit = tab === 'Unit' ? state.host.selected : null;
  const keepPlace = ({ target }: Event): void => {
    if (unit === null) state.scrolls.set(tab, (target as Element).scrollTop);
  };
  const panel = html`<div
    id="debug-panel"
    class="tab-panel"
    role="tabpanel"
    aria-label=${tab}
    tabindex="0"
    @scroll=${keepPlace}
    ${scrolledTo(unit === null ? (state.scrolls.get(tab) ?? 0) : 0)}
  >
    ${hasTurns ? PANELS[tab](state) : hint(noTurns)}
  </div>`;
  if (!hasTurns) return html`${tabList(state)}${panel}`;
  const failures = html`<div class="failures" role="group" aria-label="Failures">
    ${failureList(state, false)}
  </div>`;
  const hasFailures = disqualifications(state.host.recording).some(Boolean);
  return html`${hasFailures ? failures : nothing}${turnBar(state)}${tabList(state)}${keyed(`${tab} ${unit}`, panel)}${changeSummary(state)}`;
}
