import { css, type LitElement } from 'lit';
import { loadGame } from '../../engine/games.ts';
import type { Debugger, DebugHost } from '../player/debug-host.ts';
import { chartStyles } from './chart-styles.ts';
import { matchCharts } from './charts.ts';
import { Desk, type Tab, TABS } from './desk.ts';
import { goToMarker, stopsOf, thinnedOut } from './markers.ts';
import { overlay } from './overlay.ts';
import { partStyles } from './part-styles.ts';
import { side } from './side.ts';
import { sideStyles } from './side-styles.ts';

const styles = css`
  ${sideStyles}${partStyles}${chartStyles}
`;

function keysOf(desk: Desk): Debugger['keys'] {
  const open = (tab: Tab): void => {
    desk.keepFocus();
    desk.choose({ tab });
  };
  const search = async (): Promise<void> => {
    const element = desk.host.element as LitElement;
    open('Log');
    await element.updateComplete;
    element.renderRoot.querySelector<HTMLInputElement>('[type=search]')?.select();
  };
  const goBack = (): void => {
    desk.keepFocus();
    desk.whatIf.goBack();
  };
  return {
    ...Object.fromEntries(
      TABS.map((tab, index) => [index + 1, { label: `The ${tab} tab`, run: () => open(tab) }]),
    ),
    '[': {
      label: 'Before this turn, or the previous',
      run: () => desk.goBefore(desk.turn - Number(desk.phasesDone === 0)),
    },
    ']': { label: 'Before the next turn', run: () => desk.goBefore(desk.host.turn + 1) },
    n: { label: 'Next marker', run: () => goToMarker(desk, 1) },
    p: { label: 'Previous marker', run: () => goToMarker(desk, -1) },
    '/': { label: 'Search the logs', run: () => void search() },
    a: { label: 'Arrows on or off', run: () => desk.toggle('arrows') },
    v: { label: 'Sight on or off', run: () => desk.toggle('sight') },
    d: { label: 'Drawings on or off', run: () => desk.toggle('drawings') },
    o: { label: 'Back to the original match', run: goBack },
  };
}

export async function createDebugger(host: DebugHost): Promise<Debugger> {
  const desk = new Desk(host, await loadGame(host.recording.header.game));
  return {
    styles,
    keys: keysOf(desk),
    side: () => side(desk),
    below: () => matchCharts(desk),
    overlay: () => overlay(desk),
    markers: () => thinnedOut(stopsOf(desk)),
    get hidesEnding() {
      return desk.whatIf.stopsShort;
    },
    reloaded: (previous) => desk.reloaded(previous),
    dispose() {
      desk.whatIf.cancel();
      desk.whatIf.goBack();
    },
  };
}
