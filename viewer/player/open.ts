// The code that downloads, reads and draws a replay, which a player fetches only when it nears the screen.

import type { Recording } from '../../engine/game/game.ts';
import { loadReplay, openRecording } from '../../engine/replay/load.ts';
import { type FullScene, loadScene } from '../scenes/registry.ts';
import { fetchBeside, fetchReplay } from './source.ts';

export { BoardRenderer } from '../render/board-renderer.ts';

export interface Opened {
  recording: Recording;
  scene: FullScene;
}

/** From its address or its bytes. */
export async function openReplay(source: string | Uint8Array, signal: AbortSignal): Promise<Opened> {
  const bytes = typeof source === 'string' ? await fetchReplay(source, signal) : source;
  const readLinked =
    typeof source === 'string' ? (name: string) => fetchBeside(source, name, signal) : undefined;
  const recording = await openRecording(await loadReplay(bytes, { readLinked }));
  return { recording, scene: await loadScene(recording) };
}
