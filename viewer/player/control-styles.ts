import { css } from 'lit';
import { card } from './shared-styles.ts';

export const controlStyles = css`
  .controls {
    position: relative;
    flex: none;
    padding: 2px 12px 8px;
    border-top: 1px solid var(--line);
    border-radius: 0 0 var(--radius) var(--radius);
    background: var(--surface);
    -webkit-user-select: none;
    user-select: none;
    touch-action: manipulation;
  }
  .debugging .controls {
    border-bottom-right-radius: 0;
  }
  .seek,
  .tools {
    display: flex;
    align-items: center;
  }
  .seek {
    gap: 10px;
  }
  .counter {
    color: var(--muted);
    font-size: 12px;
    white-space: nowrap;
  }
  .counter b {
    display: inline-block;
    min-width: calc(var(--digits) * 1ch);
    color: var(--text);
    font-size: 14px;
    text-align: right;
  }

  .scrubber {
    position: relative;
    flex: 1;
    height: 28px;
  }
  /* The real slider is unseen: it takes the pointer and speaks to screen readers. */
  .scrubber input {
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
  .track {
    position: absolute;
    inset: 12px 8px;
    border-radius: 2px;
    background: var(--line);
    pointer-events: none;
  }
  .track i {
    position: absolute;
    border-radius: 2px;
  }
  .track .played {
    inset: 0;
    background: var(--accent);
    transform: scaleX(var(--played));
    transform-origin: left;
    will-change: transform;
  }
  .track .noted {
    top: 7px;
    height: 3px;
    margin-right: 1px;
    background: #e0a400;
  }
  .track .skipped {
    top: 0;
    height: 100%;
    background: repeating-linear-gradient(90deg, var(--surface) 0 4px, var(--line) 0 7px);
  }
  .track .marker {
    top: -10px;
    width: 5px;
    height: 7px;
    margin-left: -2.5px;
    background: currentColor;
    cursor: pointer;
    pointer-events: auto;
  }
  .track .thumb {
    inset: 0;
    transform: translateX(calc(var(--played) * 100%));
    will-change: transform;
  }
  .track .thumb::after {
    content: '';
    position: absolute;
    top: -5px;
    left: -7px;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: var(--accent);
    box-shadow: 0 0 0 2px var(--surface);
  }
  input:focus-visible + .track .thumb::after {
    outline: 2px solid var(--text);
    outline-offset: 2px;
  }

  .tool {
    display: grid;
    flex: 0 1 auto;
    place-content: center;
    width: 38px;
    min-width: 24px;
    height: 36px;
    padding: 0;
    border: 0;
    border-radius: 9px;
    background: none;
    color: var(--text);
    font: inherit;
    cursor: pointer;
  }
  @media (hover: hover) {
    .tool:hover,
    .menu button:hover {
      background: var(--line);
    }
  }
  .tool.on {
    color: #e0a400;
  }
  .tools .tool.main {
    flex: none;
    width: 44px;
    margin: 0 3px;
    border-radius: 18px;
    background: var(--accent);
    color: var(--surface);
    outline-offset: 2px;
  }
  .tool.speed {
    flex: none;
    align-content: center;
    width: 44px;
    font-size: 13px;
    font-weight: 600;
    text-align: center;
    text-align-last: center;
    appearance: none;
  }
  .speed option {
    background: var(--surface);
  }
  .icon {
    flex: none;
    width: 22px;
    height: 22px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  [data-icon='play'],
  [data-icon='pause'],
  :is(.on, .caption) > [data-icon='star'] {
    fill: currentColor;
  }
  .tools .gap {
    flex: 1;
  }
  .phase-name {
    display: none;
    width: 62px;
    overflow: hidden;
    color: var(--muted);
    font-size: 10px;
    font-weight: 600;
    text-align: center;
    text-overflow: ellipsis;
    text-transform: uppercase;
  }
  .phases {
    display: flex;
    gap: 2px;
    justify-content: center;
    color: var(--muted);
    font-size: 11px;
    font-weight: 600;
    letter-spacing: 0.06em;
    text-transform: uppercase;
  }
  .phases span {
    padding: 4px 9px;
    border-radius: 12px;
  }
  .phases .now {
    background: var(--line);
    color: var(--text);
  }
  @container main (width < 760px) {
    .phases span:not(.now) {
      display: none;
    }
  }
  @container main (width < 560px) {
    .controls {
      padding-inline: 6px;
    }
    .seek {
      gap: 2px;
    }
    .phase-name {
      display: block;
    }
    .phases,
    .tool.keys {
      display: none;
    }
  }

  .menu-anchor {
    position: relative;
  }
  .menu {
    ${card};
    position: absolute;
    right: 8px;
    bottom: calc(100% + 6px);
    max-width: calc(100% - 16px);
    max-height: calc(85cqh - 90px);
    padding: 6px;
    overflow: auto;
    box-shadow: 0 8px 32px #0006;
  }
  .menu > * {
    display: flex;
    gap: 10px;
    align-items: center;
    width: 100%;
    margin: 0;
    padding: 8px 10px;
    border: 0;
    border-radius: 8px;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
    overflow-wrap: anywhere;
  }
  .menu :is(button, label) {
    cursor: pointer;
  }
  .menu [aria-disabled='true'] {
    opacity: 0.45;
  }
  .menu .only {
    font-weight: 600;
    accent-color: var(--accent);
  }
  .menu small {
    flex: none;
    min-width: 6ch;
    color: var(--muted);
  }
  .menu p {
    padding-block: 2px;
    font-size: 13px;
  }
  .menu kbd {
    min-width: 48px;
    border-radius: 5px;
    background: var(--line);
    text-align: center;
  }
`;
