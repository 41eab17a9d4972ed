import { css, html } from 'lit';
import { narrate } from '../../engine/replay/narrate.ts';
import type { Debugger, DebugHost } from '../player/debug-host.ts';

const styles = css`
  .events {
    padding: 4px 16px;
    overflow: auto;
  }
`;

export async function createDebugger(host: DebugHost): Promise<Debugger> {
  return {
    styles,
    side() {
      const { recording, turn, selected } = host;
      const lines = turn > recording.header.position ? narrate(recording, turn) : [];
      const shown = lines.filter(({ event }) => selected === null || event.unit === selected);
      return html`<section class="events" tabindex="0" aria-label="Events">
        <h3>Turn ${turn}</h3>
        ${shown.map(({ text }) => html`<p>${text}</p>`)}
      </section>`;
    },
  };
}
