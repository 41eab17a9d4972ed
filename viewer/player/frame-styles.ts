import { css } from 'lit';
import { outlinedButton, themeVariables } from './shared-styles.ts';

export const frameStyles = css`
  :host {
    display: block;
    position: relative;
    overflow: hidden;
    outline: none;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  :host(:fullscreen) .frame {
    --radius: 0px;
  }
  :host(:focus-visible) .frame::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 2px solid var(--botreel-focus, var(--accent));
    border-radius: inherit;
    pointer-events: none;
  }
  /*
   * The height follows from the width and the window alone, so nothing moves when the replay arrives.
   * The column gives it a width where its container does not, as in a flex row.
   */
  :host::before {
    content: '';
    display: grid;
    grid-template-columns: minmax(0, 720px);
    padding-top: min(max(min(100% + 160px, 560px), min(66%, 85vh)), max(100vh - 16px, 300px));
  }
  :host([notes])::before,
  :host(:not(:empty))::before {
    padding-top: min(max(min(100% + 270px, 680px), min(66%, 85vh)), max(100vh - 16px, 300px));
  }
  :host([debug])::before {
    grid-template-columns: minmax(0, 1100px);
    padding-top: min(max(760px, min(66%, 90vh)), max(100vh - 16px, 340px));
  }
  * {
    box-sizing: border-box;
  }
  .dark {
    ${themeVariables('dark')}
  }
  .light {
    ${themeVariables('light')}
  }
  /* Each background rounds its own corners: clipping them all at once would mask the board on every frame. */
  .frame {
    --radius: var(--botreel-radius, 14px);
    position: absolute;
    inset: 0;
    border-radius: var(--radius);
    container: frame / size;
    background: var(--background);
    color: var(--text);
    font: 14px/1.35 var(--botreel-font, system-ui, sans-serif);
    font-variant-numeric: tabular-nums;
    text-align: left;
    direction: ltr;
    -webkit-tap-highlight-color: transparent;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .columns {
    display: flex;
    height: 100%;
  }
  .main-column {
    container: main / inline-size;
    display: flex;
    flex: 1;
    flex-direction: column;
    position: relative;
    min-width: 0;
    border-radius: var(--radius);
    background:
      radial-gradient(55% 70% at 0 35%, color-mix(in srgb, var(--left) 15%, transparent), transparent),
      radial-gradient(55% 70% at 100% 35%, color-mix(in srgb, var(--right) 13%, transparent), transparent);
  }
  .debugger {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(320px, 30cqw, 440px);
    overflow: auto;
    border-left: 1px solid var(--line);
    border-radius: 0 var(--radius) var(--radius) 0;
    background: var(--surface);
  }
  /* The board stays in sight, and the debugger scrolls under it. */
  @container frame (width < 640px) {
    .debugging {
      flex-direction: column;
    }
    .debugging .main-column {
      flex: none;
      height: min(100cqw + 180px, 62cqh);
    }
    .debugging .controls {
      border-radius: 0;
    }
    .debugger {
      flex: 1;
      width: auto;
      min-height: 0;
      border: 0;
      border-radius: 0 0 var(--radius) var(--radius);
    }
  }

  .arena {
    container: arena beside / size;
    flex: 1;
    min-height: 0;
  }
  /* Panels beside a wide drawing would leave it little room. */
  .arena.wide {
    container-name: arena;
  }
  .seats {
    --panels: 58px;
    --room: min(100cqw - 12px, (100cqh - var(--panels) - 12px) * var(--ratio));
    display: grid;
    grid-template: 'left right' var(--panels) 'board board' auto / 1fr 1fr;
    gap: 4px 6px;
    align-content: center;
    height: 100%;
    padding: 6px 6px 0;
  }
  .seats:has(.rows) {
    --panels: 118px;
  }
  @container arena (width > 480px) {
    .seats:has(.rows) {
      --panels: 103px;
    }
  }
  @container beside (aspect-ratio > 1.3) and (width > 560px) {
    .seats {
      --room: min(100cqw - 24px - var(--sides) * max(132px, 15cqw), (100cqh - 14px) * var(--ratio));
      display: flex;
      gap: clamp(10px, 1.6cqw, 28px);
      align-items: center;
      justify-content: center;
      padding: 14px 12px 0;
    }
  }
  .board {
    position: relative;
    flex: none;
    grid-area: board;
    touch-action: pan-x pan-y;
    justify-self: center;
    width: var(--room);
    height: calc(var(--room) / var(--ratio));
  }
  /* Whole pixels, so that the canvas is never stretched. */
  @supports (width: round(down, 1px, 1px)) {
    .board {
      width: round(down, var(--room), 1px);
      height: round(down, var(--room) / var(--ratio), 1px);
    }
  }
  [part='board'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  .pointing {
    cursor: pointer;
  }
  .tooltip {
    position: absolute;
    z-index: 1;
    width: max-content;
    max-height: 100%;
    padding: 5px 9px;
    overflow: hidden;
    border: 1px solid #ffffff38;
    border-radius: 6px;
    background: #0b0f1cf0;
    color: #fff;
    font-size: 12px;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  .tooltip div {
    white-space: pre-wrap;
  }
  .tooltip div + div {
    margin-top: 4px;
    padding-top: 4px;
    border-top: 1px solid #ffffff38;
  }

  .status {
    display: grid;
    gap: 10px;
    place-content: center;
    justify-items: center;
    height: 100%;
    padding: 24px;
    overflow: auto;
    text-align: center;
  }
  .status p {
    max-width: 52ch;
    margin: 0;
    color: var(--muted);
    overflow-wrap: anywhere;
  }
  .status button {
    ${outlinedButton};
    padding: 6px 16px;
    background: var(--surface);
    cursor: pointer;
  }
  .status strong {
    font-size: 18px;
  }
  .status .icon {
    width: 48px;
    height: 48px;
    color: #f2594b;
    stroke-width: 1.5;
  }
  .cells {
    display: grid;
    grid-template: 20px 20px / 20px 20px;
    gap: 4px;
  }
  .cells i {
    border-radius: 5px;
    background: var(--line);
  }
  .loading i:first-child {
    border-radius: 50%;
    background: #38a8ff;
  }
  .loading i:last-child {
    background: #ff9432;
  }
  @media (prefers-reduced-motion: no-preference) {
    /* It stops by itself, since a player far down the page stays in this state. */
    .loading .cells {
      animation: spin 2s ease-in-out 3;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  /* Out of sight it is not laid out, which on a crowded board would take longer than drawing the robots. */
  #board-text {
    position: absolute;
    left: -9999px;
    content-visibility: auto;
  }
  .unseen {
    position: absolute;
    top: 0;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;
