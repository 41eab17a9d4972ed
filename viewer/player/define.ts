import { BotreelPlayer } from './element.ts';

export { BotreelPlayer };

declare global {
  interface HTMLElementTagNameMap {
    'botreel-player': BotreelPlayer;
  }
}

// A server that renders pages has no registry, and a page may load this file twice.
if (typeof customElements !== 'undefined' && !customElements.get('botreel-player')) {
  customElements.define('botreel-player', BotreelPlayer);
}
