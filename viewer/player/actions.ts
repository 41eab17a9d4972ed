import { describeUnit } from '../../engine/replay/narrate.ts';
import { boardOf, describeBoard, unitCardOf } from './describe.ts';
import { linkTo } from './place.ts';
import type { PlayerElement } from './plugin.ts';
import { copy, download } from './browser.ts';
import {
  announce,
  configure,
  configureAll,
  type PlayerState,
  pluginsOf,
  select,
  showsEnding,
} from './state.ts';
import { placeOf, seek, setPace, SPEEDS, step, togglePlay } from './transport.ts';

export interface Action {
  label: string;
  /** As `KeyboardEvent.key` has them. The first is shown. */
  keys: readonly string[];
  /** While this is false, the key is left to the page. */
  applies?(state: PlayerState): boolean;
  run(state: PlayerState, element: PlayerElement): void;
}

const ZOOM_STEP = 1.5;

function changeSpeed(state: PlayerState, direction: 1 | -1): void {
  const { speed } = state.clock;
  const next = direction > 0 ? SPEEDS.find((to) => to > speed) : SPEEDS.findLast((to) => to < speed);
  setPace(state, next ?? speed);
}

function selectNext(state: PlayerState, direction: 1 | -1): void {
  const { units } = boardOf(state);
  const index = units.findIndex(({ id }) => id === state.selected);
  const unit = units.at((Math.max(index, direction > 0 ? -1 : 0) + direction) % units.length);
  if (!unit) return;
  select(state, unit.id);
  const { name, command = '', message = '' } = unitCardOf(state, unit.id);
  announce(state, `${name} ${describeUnit(unit)}. ${command} ${message}`);
}

function toggleFullscreen({ clock }: PlayerState, element: PlayerElement): void {
  // Players that share a clock go together, with the controls around them.
  const whole = clock.players.length > 1 ? (element.getRootNode() as ShadowRoot).host : element;
  if (whole.matches(':fullscreen')) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void whole.requestFullscreen();
}

async function saveFrame(state: PlayerState, { screen }: PlayerElement): Promise<void> {
  const { turn, phase } = placeOf(state);
  const name = [state.recording.header.game, 'turn', turn, ...(phase ? [phase] : [])].join('-');
  const picture = await screen?.snapshot();
  if (picture) download(picture, `${name}.png`);
}

function zoom(label: string, key: string, factor: number): Action {
  return { label, keys: [key], run: (_, element) => element.withCamera((camera) => camera.zoom(factor)) };
}

function pan(label: string, key: string, across: number, down: number): Action {
  return {
    label,
    keys: [key],
    run: (_, element) => element.withCamera((camera) => camera.pan(across, down)),
  };
}

function followSelected(state: PlayerState): void {
  if (state.selected !== null) configureAll(state, { camera: { unit: state.selected } });
}

export function toggleMenu(state: PlayerState, menu: PlayerState['menu']): void {
  configure(state, { menu: state.menu === menu ? undefined : menu });
}

function dismiss(state: PlayerState): void {
  if (state.menu) configure(state, { menu: undefined });
  else if (state.clock.players.some(showsEnding)) configureAll(state, { endingDismissed: true });
  else select(state, null);
}

/** All that a viewer can do. The buttons, the keys and the list of keys are made from it. */
export const ACTIONS = {
  toggle: { label: 'Play or pause', keys: [' ', 'k'], run: togglePlay },
  previousTurn: { label: 'Previous turn', keys: ['ArrowLeft'], run: (state) => step(state, -1, 'turn') },
  nextTurn: { label: 'Next turn', keys: ['ArrowRight'], run: (state) => step(state, 1, 'turn') },
  previousPhase: {
    label: 'Previous phase',
    keys: [',', 'Shift+ArrowLeft'],
    run: (state) => step(state, -1, 'phase'),
  },
  nextPhase: {
    label: 'Next phase',
    keys: ['.', 'Shift+ArrowRight'],
    run: (state) => step(state, 1, 'phase'),
  },
  start: { label: 'Go to the start', keys: ['Home'], run: (state) => seek(state, -Infinity) },
  end: { label: 'Go to the end', keys: ['End'], run: (state) => seek(state, Infinity) },
  slower: { label: 'Slower', keys: ['-'], run: (state) => changeSpeed(state, -1) },
  faster: { label: 'Faster', keys: ['+', '='], run: (state) => changeSpeed(state, 1) },
  nextUnit: { label: 'Select the next unit', keys: ['u'], run: (state) => selectNext(state, 1) },
  previousUnit: { label: 'Select the previous unit', keys: ['U'], run: (state) => selectNext(state, -1) },
  dismiss: {
    label: 'Close, or select nothing',
    keys: ['Escape'],
    applies: ({ menu, clock, selected }) =>
      menu !== undefined || clock.players.some(showsEnding) || selected !== null,
    run: dismiss,
  },
  zoomIn: zoom('Zoom in', 'z', ZOOM_STEP),
  zoomOut: zoom('Zoom out', 'Z', 1 / ZOOM_STEP),
  panUp: pan('Pan up', 'W', 0, -1),
  panLeft: pan('Pan left', 'A', -1, 0),
  panDown: pan('Pan down', 'S', 0, 1),
  panRight: pan('Pan right', 'D', 1, 0),
  follow: { label: 'Follow the selected unit', keys: ['F'], run: followSelected },
  resetCamera: {
    label: 'Reset the camera',
    keys: ['0'],
    run: (state) => configureAll(state, { camera: undefined }),
  },
  ids: { label: 'Unit ids', keys: ['i'], run: (state) => configureAll(state, { ids: !state.ids }) },
  coordinates: {
    label: 'Coordinates',
    keys: ['g'],
    run: (state) => configureAll(state, { coordinates: !state.coordinates }),
  },
  camera: { label: 'Camera', keys: ['C'], run: (state) => toggleMenu(state, 'camera') },
  readBoard: {
    label: 'Read the board aloud',
    keys: ['b'],
    run: (state) => announce(state, describeBoard(state).join(' ')),
  },
  link: {
    label: 'Copy a link to this moment',
    keys: ['l'],
    run: (state, element) => void copy(state, linkTo(element, placeOf(state))),
  },
  picture: {
    label: 'Save this frame as a picture',
    keys: ['s'],
    run: (state, element) => void saveFrame(state, element),
  },
  fullscreen: { label: 'Fullscreen', keys: ['f'], run: toggleFullscreen },
  keys: { label: 'Keys', keys: ['?'], run: (state) => toggleMenu(state, 'keys') },
} satisfies Record<string, Action>;

export function actionsOf(state: PlayerState): Action[] {
  const added = pluginsOf(state)
    .flatMap(({ keys = {} }) => Object.entries(keys))
    .map(([key, action]) => ({ ...action, keys: [key] }));
  return [...Object.values(ACTIONS), ...added];
}

/** Fields keep all their keys, the list of speeds those that pick one, and buttons the one that presses them. */
function belongsToTarget(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0] as Element;
  if (target.matches('.speed')) return /^(Arrow(Up|Down)|Home|End|Enter| |\d)$/.test(event.key);
  if (target.matches('input:not([type=range], [type=checkbox]), textarea, select')) return true;
  return event.key === ' ' && target.matches('button, summary, [type=checkbox]');
}

/** A key that the player uses goes no further: documentation sites turn the page on the arrows, and search on letters. */
export function handleKey(state: PlayerState, element: PlayerElement, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.defaultPrevented || belongsToTarget(event)) {
    if (event.key !== 'Tab') event.stopPropagation();
    return;
  }
  const key = event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
  const action = actionsOf(state).find(({ keys }) => keys.includes(key));
  if (!action || action.applies?.(state) === false) return;
  event.preventDefault();
  event.stopPropagation();
  action.run(state, element);
}
