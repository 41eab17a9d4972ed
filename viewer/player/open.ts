// The code that downloads, reads and draws a replay, which a player fetches only when it nears the screen.

import type { Recording } from '../../engine/game/game.ts';
import { loadReplay, recordingOf } from '../../engine/replay/load.ts';
import { type FullScene, loadScene } from '../scenes/registry.ts';
import { fetchReplay } from './source.ts';

export { BoardRenderer } from '../render/board-renderer.ts';

export interface Opened {
  recording: Recording;
  scene: FullScene;
}

/** From its address or its bytes. */
export async function openReplay(source: string | Uint8Array, signal: AbortSignal): Promise<Opened> {
  const bytes = typeof source === 'string' ? await fetchReplay(source, signal) : source;
  const recording = recordingOf(await loadReplay(bytes));
  return { recording, scene: await loadScene(recording) };
}
