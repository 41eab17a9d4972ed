import { css } from 'lit';
import { highlighted, monoFont } from '../../player/shared-styles.ts';

export const sideStyles = css`
  .frame {
    --warn: #ffd75e;
    --bad: #ff7d72;
    --good: #3ddc84;
    --depth: 100%;
    --tint: color-mix(in srgb, var(--accent) 14%, var(--surface));
    --mono: ${monoFont};
  }
  .frame.light {
    --warn: #7d4e00;
    --bad: #b3261e;
    --good: #0b6b38;
    --depth: 85%;
  }
  .failures {
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
    background: color-mix(in srgb, var(--bad) 10%, var(--surface));
  }
  .viewpoint {
    max-width: 11em;
    text-overflow: ellipsis;
  }
  .failure-row {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: space-between;
  }
  .failure-row .problem {
    color: var(--bad);
  }
  .failure-text p {
    margin: 4px 0;
    color: var(--bad);
    overflow-wrap: anywhere;
  }
  .cause {
    display: block;
    margin-bottom: 6px;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .news .failure-text .text {
    max-height: 110px;
  }
  .debugger .part:not(:has(*)) {
    display: none;
  }
  .debugger {
    font-size: 13px;
    scrollbar-color: var(--line) transparent;
  }
  .turn-bar {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 8px;
    align-items: center;
    padding: 10px 12px 6px;
  }
  .turn-bar > b {
    min-width: 4.3em;
    font-size: 15px;
    white-space: nowrap;
  }
  .switch,
  .layers {
    display: flex;
  }
  .switch .chip:first-child {
    border-radius: 7px 0 0 7px;
  }
  .switch .chip:last-child {
    margin-left: -1px;
    border-radius: 0 7px 7px 0;
  }
  .layers {
    margin-left: auto;
  }
  .debugger .layers .chip {
    padding: 0 5px;
    border: 0;
    background: none;
  }
  .layers .chip[aria-pressed='false'] {
    color: var(--muted);
    text-decoration: line-through;
  }
  .layers .chip[aria-pressed='true'] {
    color: var(--accent);
  }

  .tabs {
    display: flex;
    padding: 0 6px;
    border-bottom: 1px solid var(--line);
  }
  .tabs button {
    flex: auto;
    height: 36px;
    padding: 0 4px;
    border: 0;
    background: none;
    color: var(--muted);
    font: inherit;
    font-weight: 600;
    white-space: nowrap;
    cursor: pointer;
  }
  .tabs button:is(:hover, [aria-selected='true']) {
    color: var(--text);
  }
  .tabs [aria-selected='true'] {
    box-shadow: 0 -2px var(--accent) inset;
  }
  .tabs button small {
    padding: 1px 6px;
    border-radius: 9px;
    ${highlighted};
    font-size: 11px;
  }
  .tab-panel {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 14px;
    align-content: start;
    min-height: 120px;
    contain: strict;
    padding: 12px;
    overflow: auto;
  }

  .news {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin: 8px;
    padding: 8px 10px;
    border: 1px solid var(--accent);
    border-radius: 10px;
    background: var(--tint);
  }
  .news .subject b {
    white-space: normal;
    flex: 1;
    font-size: 13px;
  }
  .news dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 2px 10px;
    margin: 0;
  }
  .news :is(dt, del) {
    color: var(--muted);
  }
  .news del {
    font: var(--mono);
  }
  .news :is(dd, p) {
    margin: 0;
    overflow-wrap: anywhere;
  }

  .decision {
    padding: 8px 10px;
    border-radius: 8px;
    background: var(--background);
    overflow-wrap: anywhere;
  }
  .debugger .decision code {
    margin-right: 6px;
    font-size: 14px;
    font-weight: 700;
  }
  .decision q {
    color: var(--muted);
    white-space: pre-wrap;
  }
  .decision p {
    margin: 4px 0 0;
  }
  .outcome::before {
    content: '→ ' / '';
    color: var(--muted);
  }
  .sight-grid {
    display: grid;
    flex: none;
    grid-auto-columns: 20px;
    grid-auto-rows: 20px;
    gap: 2px;
  }
  .sight-grid i {
    border-radius: 4px;
    background: color-mix(in srgb, var(--line) 55%, transparent);
    color: #0a0e1c;
    font:
      700 11px/20px system-ui,
      sans-serif;
    text-align: center;
  }
  .sight-grid .self {
    outline: 2px solid var(--text);
  }
  .sight-grid + .text {
    align-content: center;
    line-height: 19px;
  }
  .choices {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  .choices .chip {
    flex: auto;
    padding: 0 6px;
    font: var(--mono);
    font-size: 11px;
  }
  .bot + .bot {
    padding-top: 12px;
    border-top: 1px solid var(--line);
  }
  .phase {
    padding-left: 10px;
    border-left: 2px dotted var(--line);
  }
  .phase.done {
    border-left: 2px solid var(--accent);
  }
  .phase:not(:has(.part)) {
    display: none;
  }

  @container frame (width < 640px) {
    .turn-bar {
      padding-block: 6px 0;
    }
    .turn-bar > b,
    .debugging .caption {
      display: none;
    }
    .news {
      order: -1;
    }
  }
  .branches {
    flex: none;
    max-height: 30%;
    padding: 6px 12px;
    overflow: auto;
    border-top: 1px solid var(--line);
  }
  .branches summary {
    color: var(--muted);
  }
  .kept {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 4px;
    align-items: center;
    margin-top: 2px;
  }
`;
