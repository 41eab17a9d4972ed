import { css } from 'lit';
import {
  card,
  highlighted,
  monoFont,
  oneLine,
  outlinedButton,
  themeVariables,
} from '../player/shared-styles.ts';

export const documentStyles = css`
  :root {
    ${themeVariables('dark')}
    --bad: #ff9c92;
  }
  :root.light {
    ${themeVariables('light')}
    --bad: #b3261e;
  }
  * {
    box-sizing: border-box;
  }
  body {
    margin: 0;
    background: var(--background);
    color: var(--text);
    font:
      14px/1.4 system-ui,
      sans-serif;
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  .icon {
    flex: none;
    width: 18px;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  botreel-page,
  botreel-watch {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  botreel-page {
    height: 100dvh;
  }
  botreel-page > main {
    display: flex;
    flex-direction: column;
  }
  botreel-watch,
  botreel-compare {
    flex: 1;
    min-height: 0;
    background: var(--background);
  }
  botreel-list {
    flex: none;
    width: 100%;
  }
  header {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .brand {
    display: flex;
    gap: 8px;
    font-size: 16px;
    font-weight: 800;
  }
  .brand img {
    width: 20px;
  }
  h1 {
    ${oneLine};
    flex: 1;
    margin: 0 8px;
    color: var(--muted);
    font: inherit;
  }
  .button,
  .search input {
    ${outlinedButton};
    position: relative;
    display: inline-flex;
    align-items: center;
    height: 30px;
    padding: 0 10px;
    background: none;
    white-space: nowrap;
  }
  .button {
    cursor: pointer;
  }
  .button:is(:hover, :focus-within),
  li a:hover {
    border-color: var(--accent);
  }
  .button input {
    position: absolute;
    width: 1px;
    opacity: 0;
  }
  main {
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  botreel-player {
    --botreel-radius: 0px;
    --botreel-focus: transparent;
    flex: 1;
    min-height: 0;
  }
  .warning {
    display: flex;
    flex: none;
    gap: 8px;
    align-items: start;
    margin: 0;
    padding: 8px 14px;
    ${highlighted};
    overflow-wrap: anywhere;
    max-height: 30vh;
    overflow-y: auto;
  }
  .warning pre {
    margin: 4px 0 0;
    font: ${monoFont};
    overflow-x: auto;
  }
  .warning div {
    min-width: 0;
  }
  .live,
  .running {
    display: flex;
    gap: 10px;
    align-items: center;
    height: 42px;
    flex: none;
    margin: 0;
    padding: 0 14px;
    border-bottom: 1px solid var(--line);
    white-space: nowrap;
  }
  .live > b {
    padding: 1px 9px;
    border-radius: 10px;
    background: #c92a2a;
    color: #fff;
    font-size: 12px;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
  :is(.live, .running) > span {
    flex: 1;
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .drop {
    position: fixed;
    inset: 12px;
    display: grid;
    place-content: center;
    border: 2px dashed var(--accent);
    border-radius: 16px;
    background: color-mix(in srgb, var(--background) 88%, transparent);
    font-size: 22px;
    pointer-events: none;
  }

  botreel-list {
    display: block;
    max-width: 1040px;
    margin: auto;
    padding: 20px 12px;
  }
  .search {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .search span,
  .hint,
  li small {
    color: var(--muted);
  }
  .hint {
    margin-top: 25vh;
    text-align: center;
  }
  ul {
    display: grid;
    gap: 8px;
    padding: 0;
    list-style: none;
  }
  li {
    display: flex;
    gap: 10px;
    align-items: center;
  }
  li input {
    flex: none;
    width: 18px;
    height: 18px;
    accent-color: var(--accent);
  }
  li a {
    ${card};
    display: grid;
    flex: 1;
    grid-template-columns: 3fr 2fr 3fr 130px;
    gap: 8px 16px;
    align-items: center;
    min-height: 62px;
    padding: 10px 16px;
    overflow-wrap: anywhere;
  }
  li small,
  .players span {
    display: block;
  }
  .file {
    font-weight: 600;
  }
  .players span::before {
    content: '● ';
    color: var(--team);
  }
  .problem {
    grid-column: 2 / -1;
    color: var(--bad);
  }
  @media (width < 640px) {
    .all {
      display: none;
    }
    li a {
      grid-template-columns: 1fr 1fr;
    }
  }
  /* The logo is enough, which leaves room for the file's name. */
  @media (width < 440px) {
    .brand {
      gap: 0;
      font-size: 0;
    }
  }
`;
