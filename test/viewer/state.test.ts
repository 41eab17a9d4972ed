// The player's state and its tree of lines, without a browser.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clash } from '../../engine/games/clash/game.ts';
import { lineCommand } from '../../engine/replay/fork-command.ts';
import { baselineOf, branchesOf, mainLine, pathTo } from '../../engine/replay/lines.ts';
import { playerName } from '../../engine/replay/narrate.ts';
import { startOf } from '../../engine/replay/position.ts';
import { createRecording } from '../../engine/replay/recording.ts';
import { splitWords } from '../../formats/command-line.ts';
import { readReplay } from '../../formats/replay/read.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import {
  configure,
  configureAll,
  createState,
  hasUnsavedWork,
  notesOf,
  noteTurn,
  reload,
  select,
  setPlugin,
  showsEnding,
} from '../../viewer/player/state.ts';
import {
  advance,
  growMatch,
  play,
  playHighlightsOnly,
  seek,
  setPace,
  shareClock,
  step,
  trackOf,
} from '../../viewer/player/transport.ts';
import { keepBranches } from '../../viewer/plugins/debugger/kept-branches.ts';
import { hasUnsavedBranch, WhatIf } from '../../viewer/plugins/debugger/what-if.ts';
import { workspace } from '../support/cli.ts';
import { played, recordingOf } from '../support/matches.ts';

const match = await played({ bots: ['hunter', 'author'], rules: { turns: 30 } });
const shorter = await played({ bots: ['brawler', 'author'], rules: { turns: 12 } });
/** A turn lasts a second. */
const scene = { secondsOf: () => 1 };

function watching(settings = {}, recording = match) {
  const state = createState(recording, scene, settings);
  const changes = [];
  state.listeners.add((change) => changes.push(change));
  return { state, changes };
}

function playFor(state, seconds: number) {
  play(state);
  for (let tick = 0; tick < 4 * seconds && state.clock.playing; tick++) advance(state.clock, 0.25);
  return state.position;
}

test('it plays at its speed, ends once, and then starts again', () => {
  const { state, changes } = watching();
  setPace(state, 4);
  expect([playFor(state, 2), showsEnding(state)]).toEqual([8, false]);
  expect([playFor(state, 60), showsEnding(state)]).toEqual([30, true]);
  expect(changes.filter((change) => change !== 'advance')).toEqual(['panels', 'play', 'pause', 'end']);
  expect(playFor(state, 1)).toBe(4);
});

test('a dismissed end card comes back only after a seek', () => {
  const { state } = watching();
  seek(state, Infinity);
  configure(state, { endingDismissed: true });
  expect(showsEnding(state)).toBe(false);
  step(state, -1, 'turn');
  step(state, 1, 'turn');
  expect(showsEnding(state)).toBe(true);
});

test('the gap in a list of turns is skipped, and is one turn long on the scrubber', () => {
  const { state } = watching({
    turns: [
      { from: 3, to: 4 },
      { from: 20, to: 21 },
    ],
  });
  expect([state.position, noteTurn(state)]).toEqual([2, 3]);
  expect(playFor(state, 3)).toBe(20);
  seek(state, 10);
  expect(state.position).toBe(4);
  const track = trackOf(state.clock);
  expect([track.end - track.start, track.shareOf(19), track.toPosition(5)]).toEqual([5, 0.6, 19]);
});

test('only the highlights are played, when that is asked for, and then the result is shown', () => {
  const generated = { interest: 1, focus: [] };
  const captions = [
    { from: 5, to: 5, title: 'A', generated },
    { from: 9, to: 10, title: 'B', generated },
  ];
  const { state } = watching({}, recordingOf({ ...match, header: { ...match.header, captions } }));
  playHighlightsOnly(state, true);
  expect([state.position, playFor(state, 2), playFor(state, 9), showsEnding(state)]).toEqual([
    4,
    9,
    30,
    true,
  ]);
});

test('a note on the last turn does not hide the result, except from its writer', () => {
  const { state } = watching({ notes: { notes: [{ from: 30, to: 30, title: 'Last', text: 'Words' }] } });
  seek(state, Infinity);
  expect(showsEnding(state)).toBe(true);
  configure(state, { mode: 'notes' });
  expect(showsEnding(state)).toBe(false);
});

test('a plug-in slows and stops the clock, hears of changes, and is disposed of', () => {
  const { state } = watching();
  const heard = new Set();
  setPlugin(state, 'test', {
    pacing: () => ({
      slow: [{ start: 0, end: 1, factor: 2 }],
      stops: [{ position: startOf(4), seconds: 1, pauses: true }],
    }),
    hasUnsavedWork: () => true,
    changed: (change) => heard.add(change),
    dispose: () => heard.add('disposed'),
  });
  expect([playFor(state, 2), playFor(state, 9), state.clock.playing]).toEqual([1, startOf(4), false]);
  expect(hasUnsavedWork(state)).toBe(true);
  setPlugin(state, 'test');
  expect([...heard]).toEqual(['picture', 'play', 'advance', 'pause', 'disposed']);
  expect([playFor(state, 1) > 3.9, hasUnsavedWork(state)]).toEqual([true, false]);
});

test('players on one clock share the position, the selection and the camera', () => {
  const [a, b] = [watching().state, watching({}, shorter).state];
  shareClock(a, b);
  seek(b, 20);
  select(b, 3);
  configureAll(a, { ids: true, camera: { unit: 3 } });
  expect(a).toMatchObject({ position: 20, selected: 3, ids: true });
  expect(b).toMatchObject({ position: 12, selected: 3, ids: true, camera: { unit: 3 } });
});

test('a live match takes along a viewer at its newest board, and no other', () => {
  const growing = createRecording(clash, { ...match, turns: match.turns.slice(0, 5), result: null });
  const { state } = watching({ isGrowing: true }, growing);
  const grow = () => growMatch(state, () => growing.append(match.turns[growing.end]));
  seek(state, 5);
  grow();
  expect(playFor(state, 5)).toBe(6);
  expect(showsEnding(state)).toBe(false);
  seek(state, 2);
  grow();
  expect([state.position, state.clock.playing]).toEqual([2, false]);
});

function debugging(settings = {}) {
  const { state } = watching(settings);
  const whatIf = new WhatIf(state, clash);
  /** Gives one of player 0's robots another command than it has on screen. */
  const change = (turn: number, place = 0) => {
    const { unit, command } = state.recording.turnAt(turn).answers[0].orders[place];
    whatIf.change(turn, unit, command === 'MOVE UP' ? 'MOVE DOWN' : 'MOVE UP');
    expect(whatIf.problem).toBe('');
    return state.line;
  };
  return { state, whatIf, change };
}

test('a steered branch outlives an earlier try, going back, and a new match', async () => {
  const { state, whatIf, change } = debugging();
  change(10);
  change(10, 1);
  await whatIf.steerOn();
  await whatIf.steerOn();
  const steered = change(12);
  expect(branchesOf(state.tree)).toEqual([steered]);
  const tried = change(4);
  whatIf.goBack();
  expect(state.recording).toBe(match);
  for (const again of [shorter, match, shorter]) reload(state, again, scene);
  expect(branchesOf(state.tree)).toEqual([steered, tried]);
  expect(baselineOf(state.tree, mainLine(state.tree)).recording).toBe(match);

  whatIf.resume(steered);
  expect([state.recording.end, state.position]).toEqual([12, startOf(12)]);
  whatIf.goBack();
  whatIf.discard(steered);
  expect(branchesOf(state.tree)).toEqual([tried]);
  whatIf.discard(tried);
  expect(hasUnsavedBranch(state)).toBe(false);
});

test('branches are played again after a reload, on the match that they belong to', async () => {
  const storage = new Map();
  vi.stubGlobal('window', {
    sessionStorage: { getItem: (key) => storage.get(key), setItem: (key, text) => storage.set(key, text) },
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  const openPage = (position = 0, recording = match) => {
    const page = debugging({ mode: 'debug' });
    if (recording !== match) reload(page.state, recording, scene);
    seek(page.state, position);
    keepBranches(page.state, clash, new AbortController().signal, expect.unreachable);
    return page;
  };
  const digestsOf = ({ state }) =>
    [...branchesOf(state.tree), state.line].map(({ recording }) => recording.result.digest);
  const first = openPage();
  const { whatIf, change } = first;
  change(20);
  await whatIf.playOn(20);
  const discarded = first.state.line;
  change(25);
  whatIf.discard(discarded);
  change(10);
  await whatIf.steerOn();
  await whatIf.steerOn();
  change(12);
  expect(digestsOf(first)).toHaveLength(3);

  const second = openPage(first.state.position);
  await expect.poll(() => digestsOf(second), { timeout: 20_000 }).toEqual(digestsOf(first));
  const third = openPage(12, shorter);
  expect(branchesOf(third.state.tree)).toEqual([]);
  reload(third.state, match, scene);
  // At the other end of that turn, it is the match that is shown.
  await expect
    .poll(() => digestsOf(third), { timeout: 20_000 })
    .toEqual(digestsOf(first).with(-1, match.result.digest));
});

test('taking the only change back leads to the original', () => {
  const { state, whatIf, change } = debugging();
  const { unit, command } = match.turnAt(10).answers[0].orders[0];
  change(10);
  whatIf.change(10, unit, command);
  expect(state.line).toBe(mainLine(state.tree));
});

test('a branch has the notes that end before it leaves the match', () => {
  const notes = [
    { from: 2, to: 9, title: 'Shared' },
    { from: 8, to: 10, title: 'Not so here' },
  ];
  const { state, whatIf, change } = debugging({ notes: { notes } });
  change(10);
  expect(notesOf(state).notes).toEqual([notes[0]]);
  whatIf.goBack();
  expect(notesOf(state).notes).toEqual(notes);
  reload(state, shorter, scene);
  expect(notesOf(state).notes).toEqual([]);
});

test('each turn of a steered branch bears the name of who played it', async () => {
  const { state, whatIf, change } = debugging();
  whatIf.bots[0] = 'boss';
  change(27);
  await whatIf.steerOn();
  expect([26, 27, 28].map((turn) => playerName(state.recording, 0, turn))).toEqual([
    'hunter',
    'hunter',
    'boss',
  ]);
});

test('the command for a steered branch needs only the file of the match, and gives that branch', async () => {
  const { state, whatIf, change } = debugging();
  change(10);
  whatIf.bots[0] = 'random';
  await whatIf.steerOn();
  whatIf.bots[0] = 'guard';
  await whatIf.steerOn();
  change(12);
  await whatIf.steerOn();
  expect(pathTo(state.line)).toHaveLength(3);

  const { json, path } = workspace({ 'fork.reel': writeReplay(match) });
  for (const command of lineCommand(clash, state.line, 'fork.reel').split(' && '))
    await json(...splitWords(command).slice(1));
  const eventsOf = ({ turns }) => turns.slice(0, 13).map(({ events }) => events);
  expect(eventsOf(readReplay(readFileSync(path('fork-2.reel'))))).toEqual(eventsOf(state.recording));
  expect(readReplay(readFileSync(path('fork.reel'))).result).toEqual(match.result);
});
