export { BotreelPlayer } from '../viewer/player/element.ts';
