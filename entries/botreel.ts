// `botreel`: runs in Node and in browsers.
export { clash } from '../engine/games/clash/game.ts';
export { createReplay, type PlayedMatch } from '../engine/replay/create-replay.ts';
export { defineGame, definePlayback } from '../engine/game/define-game.ts';
export type { EventOf, Game, Playback } from '../engine/game/game.ts';
export { boardAt } from '../engine/replay/board-at.ts';
export type { Match } from '../engine/match/match.ts';
export { type MatchOptions, playMatch } from '../engine/match/play.ts';
export { Random } from '../engine/game/random.ts';
export type { Analyst, Situation } from '../engine/analysis/reviewer.ts';
export { roguelike } from '../engine/games/roguelike/game.ts';
export type { TurnContext } from '../engine/game/turn-rules.ts';
export { InputError, ReplayError } from '../formats/errors.ts';
export type { Board, GameEvent, Replay, Rules, Turn, Unit } from '../formats/replay/model.ts';
export { readReplay } from '../formats/replay/read.ts';
export { writeReplay } from '../formats/replay/write.ts';
export { registerScene, type Scene, type SceneKit } from '../viewer/render/scene.ts';
