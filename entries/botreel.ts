export { clash } from '../engine/clash/game.ts';
export type { Game } from '../engine/game.ts';
export { defineGame } from '../engine/games.ts';
export { playMatch } from '../engine/match/play.ts';
export { boardAt } from '../engine/replay/boards.ts';
export { InputError, ReplayError } from '../formats/errors.ts';
export type { Board, GameEvent, Replay, Turn, Unit } from '../formats/replay/model.ts';
export { readReplay } from '../formats/replay/read.ts';
export { writeReplay } from '../formats/replay/write.ts';
