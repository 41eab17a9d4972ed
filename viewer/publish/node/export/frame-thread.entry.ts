/** A thread that draws the frames that it is asked for. Its first message says that it is ready. */

import { on } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { openRecording } from '../../../../engine/replay/load.ts';
import type { Replay } from '../../../../formats/replay/model.ts';
import { Film, type FilmSettings } from './film.ts';
import type { Selection } from './selection.ts';

export interface FrameThreadData extends Omit<Selection, 'recording'> {
  replay: Replay;
  settings: FilmSettings;
  gameScript: string | undefined;
}

export type FrameMessage = { frame: number; pixels: Int32Array } | 'ready';

const { replay, settings, gameScript, ...selection } = workerData as FrameThreadData;
const port = parentPort!;
if (gameScript) await import(/* @vite-ignore */ gameScript);
const film = await Film.open({ ...selection, recording: await openRecording(replay) }, settings);
port.postMessage('ready' satisfies FrameMessage);
for await (const [frame] of on(port, 'message') as AsyncIterable<[number]>) {
  const pixels = (await film.frameAt(frame)).slice();
  port.postMessage({ frame, pixels } satisfies FrameMessage, [pixels.buffer]);
}
