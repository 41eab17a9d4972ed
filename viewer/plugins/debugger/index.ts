import { css, type LitElement } from 'lit';
import { gameOf } from '../../../engine/games/registry.ts';
import type { Debugger, DebugHost } from '../../player/debug-host.ts';
import { chartStyles } from './chart-styles.ts';
import { matchCharts } from './charts.ts';
import { goToMarker, stopsOf, thinnedOut } from './markers.ts';
import { overlay } from './overlay.ts';
import { partStyles } from './part-styles.ts';
import { reviewStyles } from './review-styles.ts';
import { side } from './side.ts';
import { sideStyles } from './side-styles.ts';
import { DebuggerState, type Tab, TABS } from './state.ts';

const styles = css`
  ${sideStyles}${partStyles}${chartStyles}${reviewStyles}
`;

function keysOf(state: DebuggerState): Debugger['keys'] {
  const open = (tab: Tab): void => {
    state.keepFocus();
    state.choose({ tab });
  };
  const search = async (): Promise<void> => {
    const element = state.host.element as LitElement;
    open('Log');
    await element.updateComplete;
    element.renderRoot.querySelector<HTMLInputElement>('[type=search]')?.select();
  };
  const goBack = (): void => {
    state.keepFocus();
    state.whatIf.goBack();
  };
  return {
    ...Object.fromEntries(
      TABS.map((tab, index) => [index + 1, { label: `The ${tab} tab`, run: () => open(tab) }]),
    ),
    '[': {
      label: 'Before this turn, or the previous',
      run: () => state.goBefore(state.turn - Number(state.phasesDone === 0)),
    },
    ']': { label: 'Before the next turn', run: () => state.goBefore(state.host.turn + 1) },
    n: { label: 'Next marker', run: () => goToMarker(state, 1) },
    p: { label: 'Previous marker', run: () => goToMarker(state, -1) },
    '/': { label: 'Search the logs', run: () => void search() },
    a: { label: 'Arrows on or off', run: () => state.toggle('arrows') },
    v: { label: 'Sight on or off', run: () => state.toggle('sight') },
    d: { label: 'Drawings on or off', run: () => state.toggle('drawings') },
    t: { label: 'Steer the branch for one more turn', run: () => void state.whatIf.steerOn() },
    o: { label: 'Back to the original match', run: goBack },
  };
}

export async function createDebugger(host: DebugHost): Promise<Debugger> {
  const state = new DebuggerState(host, await gameOf(host.recording));
  const disposal = new AbortController();
  const isUnsaved = (): boolean =>
    state.whatIf.branch !== undefined && !state.whatIf.saved.has(host.recording);
  addEventListener('beforeunload', (event) => isUnsaved() && event.preventDefault(), {
    signal: disposal.signal,
  });
  const editing = new MutationObserver(() => host.requestUpdate());
  editing.observe(host.element, { attributeFilter: ['editing'] });
  return {
    styles,
    keys: keysOf(state),
    side: () => side(state),
    below: () => matchCharts(state),
    shapes: () => overlay(state),
    markers: () => thinnedOut(stopsOf(state)),
    get hidesEnding() {
      return state.whatIf.stopsShort;
    },
    reloaded: (previous) => state.reloaded(previous),
    dispose() {
      disposal.abort();
      editing.disconnect();
      state.whatIf.cancel();
      state.whatIf.goBack();
      state.keepReviews();
    },
  };
}
