import { css } from 'lit';
import { gameOf } from '../../../engine/games/registry.ts';
import type { PlayerElement, Plugin } from '../../player/plugin.ts';
import { type PlayerState } from '../../player/state.ts';
import { turnOf } from '../../../engine/replay/position.ts';
import { chartStyles } from './chart-styles.ts';
import { matchCharts } from './charts.ts';
import { goToMarker, stopsOf } from './markers.ts';
import { overlay } from './overlay.ts';
import { partStyles } from './part-styles.ts';
import { reviewStyles } from './review-styles.ts';
import { side } from './side.ts';
import { sideStyles } from './side-styles.ts';
import { DebuggerState, type Tab, TABS } from './state.ts';
import { hasUnsavedBranch } from './what-if.ts';

const styles = css`
  ${sideStyles}${partStyles}${chartStyles}${reviewStyles}
`;

function keysOf(state: DebuggerState): Plugin['keys'] {
  const open = (tab: Tab): void => {
    state.keepFocus();
    state.choose({ tab });
  };
  const search = async (): Promise<void> => {
    const { element } = state;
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
    ']': { label: 'Before the next turn', run: () => state.goBefore(turnOf(state.host.position) + 1) },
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

export async function createDebugger(host: PlayerState, element: PlayerElement): Promise<Plugin> {
  const state = new DebuggerState(host, element, await gameOf(host.recording));
  const keys = keysOf(state);
  const isShown = (): boolean => host.mode === 'debug';
  return {
    styles,
    get keys() {
      return isShown() ? keys : undefined;
    },
    side: () => (isShown() ? side(state) : undefined),
    timeline: () => (isShown() ? matchCharts(state) : undefined),
    shapes: () => (isShown() ? overlay(state) : undefined),
    markers: () => (isShown() ? stopsOf(state) : []),
    hasUnsavedWork: () => hasUnsavedBranch(host),
    changed(change) {
      if (change === 'reload') state.reloaded();
    },
    dispose() {
      state.whatIf.cancel();
      state.whatIf.goBack();
      state.keepReviews();
    },
  };
}
