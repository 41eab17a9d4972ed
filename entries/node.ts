export { loadGameFile } from '../engine/node/game-file.ts';
