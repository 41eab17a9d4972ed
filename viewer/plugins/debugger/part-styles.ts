import { css } from 'lit';
import { highlighted, oneLine } from '../../player/shared-styles.ts';

export const partStyles = css`
  .part {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    align-content: start;
  }
  .heading,
  .subject,
  .line,
  .line label {
    display: flex;
    gap: 6px;
    align-items: center;
    min-width: 0;
  }
  .line {
    flex-wrap: wrap;
    margin: 0;
  }
  .title,
  .subject > :is(b, span) {
    ${oneLine};
  }
  .title {
    flex: 1;
    color: var(--muted);
    font-size: 11px;
    font-weight: 600;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
  .subject b {
    font-size: 15px;
  }
  .subject > span {
    flex: 1;
    color: var(--muted);
  }
  .dot {
    display: inline-block;
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: currentColor;
  }
  .hint {
    margin: 0;
    color: var(--muted);
    font-size: 12px;
  }
  summary {
    padding: 4px 0;
    cursor: pointer;
  }
  .debugger small {
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  .debugger :is(code, samp, kbd) {
    font: var(--mono);
  }
  .debugger kbd {
    padding: 0 4px;
    border: 1px solid var(--line);
    border-radius: 4px;
  }
  .debugger mark {
    border-radius: 2px;
    ${highlighted};
  }
  .problem {
    display: block;
    margin: 0;
    color: var(--warn);
    font: 600 12px/1.4 var(--botreel-font, system-ui, sans-serif);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .problem::before {
    content: '⚠ ' / '';
  }

  .chip,
  .action,
  .line :is(input, select),
  select.viewpoint {
    height: 26px;
    padding: 0 8px;
    border: 1px solid var(--line);
    border-radius: 7px;
    background: var(--surface);
    color: var(--text);
    font: inherit;
    font-size: 12px;
  }
  .chip,
  .action {
    display: inline-flex;
    flex: none;
    gap: 5px;
    align-items: center;
    justify-content: center;
    max-width: 100%;
    overflow: hidden;
    white-space: nowrap;
    cursor: pointer;
  }
  :is(.chip, .action):hover {
    border-color: var(--muted);
  }
  .chip[aria-pressed='true'] {
    position: relative;
    border-color: var(--accent);
    background: var(--tint);
  }
  .heading .action {
    height: 24px;
    margin: -4px -6px;
    padding: 0 6px;
    border: 0;
    color: var(--accent);
  }
  .line :is(input, label, select, progress) {
    flex: 1;
    min-width: 0;
    accent-color: var(--accent);
  }
  .line label {
    flex-basis: 96px;
  }
  .line input {
    height: 30px;
    background: var(--background);
    font-size: 13px;
  }
  .line input::placeholder {
    color: var(--muted);
  }
  .subject meter {
    flex: none;
    width: 56px;
  }

  .list {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin: 0 -6px;
  }
  .list > small {
    padding: 0 6px;
  }
  .row {
    display: flex;
    gap: 8px;
    align-items: baseline;
    min-height: 24px;
    padding: 3px 6px;
    border: 0;
    border-radius: 6px;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .block {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    content-visibility: auto;
    contain-intrinsic-height: auto calc(var(--rows) * 24px);
  }
  .text .block {
    display: block;
    width: max-content;
    contain-intrinsic-size: calc(var(--columns) * 1ch) calc(var(--rows) * 1.45em);
  }
  .row:hover {
    background: var(--background);
  }
  .row[aria-current='true'] {
    background: var(--tint);
  }
  .row > small:first-child {
    flex: none;
    min-width: 3ch;
    text-align: right;
  }
  .row > code {
    flex: none;
    min-width: 12ch;
    max-width: 50%;
  }
  .row > span {
    flex: 1;
    min-width: 0;
  }
  .row > code + span {
    color: var(--muted);
  }
  .row.flagged > span {
    color: var(--warn);
  }
  .row samp {
    white-space: pre-wrap;
  }

  .text {
    max-height: 172px;
    margin: 0;
    padding: 6px 10px;
    overflow: auto;
    border-radius: 8px;
    background: var(--background);
    font: var(--mono);
  }
  .pair {
    display: flex;
    gap: 10px;
  }
  .pair > :is(.text, .part) {
    flex: 1;
    min-width: 0;
  }
  .pair > .part {
    grid-template-rows: auto 1fr;
  }
`;
