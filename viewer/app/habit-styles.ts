import { css } from 'lit';

export const habitStyles = css`
  botreel-habits section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    margin-bottom: 20px;
    padding: 12px 16px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--surface);
    overflow-wrap: anywhere;
  }
  botreel-habits :is(.heading, .bots) {
    display: flex;
    flex-wrap: wrap;
    gap: 6px 10px;
    align-items: baseline;
  }
  botreel-habits h2 {
    margin: 0;
    font-size: 16px;
  }
  botreel-habits small {
    color: var(--muted);
  }
  botreel-habits progress {
    flex: 1;
    align-self: center;
    accent-color: var(--accent);
  }
  botreel-habits .bots {
    gap: 6px;
    margin-top: 10px;
  }
  botreel-habits .button {
    max-width: 100%;
    overflow: hidden;
  }
  botreel-habits [aria-pressed='true'] {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 14%, var(--surface));
  }
  botreel-habits p {
    grid-column: 1;
    margin: 10px 0;
  }
  .habit,
  .examples a {
    display: flex;
    gap: 2px 12px;
    align-items: baseline;
    padding: 7px 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
    cursor: pointer;
  }
  .habit {
    border-top: 1px solid var(--line);
  }
  .habit::before {
    content: '▸' / '';
    width: 8px;
    color: var(--muted);
  }
  .habit[aria-expanded='true']::before {
    content: '▾' / '';
  }
  :is(.habit, .examples a) > span {
    flex: 1;
  }
  :is(.habit, .examples a):hover > span {
    color: var(--accent);
  }
  .examples {
    padding: 0 0 8px 20px;
  }
  .examples a {
    padding: 3px 0;
  }
  .examples small {
    width: 21%;
  }
  @media (width < 640px) {
    .habit,
    .examples a {
      flex-wrap: wrap;
    }
    .habit b {
      width: 100%;
      padding-left: 20px;
    }
    .examples small {
      width: 100%;
    }
  }
`;
