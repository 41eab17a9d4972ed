export { BotreelPlayer } from '../viewer/player/define.ts';
