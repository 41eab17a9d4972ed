import { css } from 'lit';
import { oneLine, outlinedButton } from '../player/shared-styles.ts';

export const compareStyles = css`
  * {
    box-sizing: border-box;
  }
  .compare {
    container: main / size;
    display: flex;
    flex-direction: column;
    height: 100%;
    font-variant-numeric: tabular-nums;
  }
  .parting {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    align-items: center;
    max-height: 18cqh;
    padding: 8px 12px;
    overflow: auto;
    border-bottom: 1px solid var(--line);
    font-size: 13px;
  }
  .parting button {
    ${outlinedButton};
    padding: 4px 10px;
    background: var(--surface);
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .parting button:is(:first-child, :hover) {
    border-color: var(--accent);
  }
  .halves {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
    gap: 0 1px;
    min-height: 0;
    background: var(--line);
  }
  @container main (aspect-ratio < 0.9) {
    .parting {
      flex-wrap: nowrap;
      white-space: nowrap;
    }
    .parting > * {
      flex: none;
    }
    botreel-player::part(caption) {
      display: none;
    }
    .halves {
      grid-template: repeat(2, auto minmax(0, 1fr)) / minmax(0, 1fr);
    }
  }
  /* The rows are shared, so that a result line that wraps leaves the two boards the same size. */
  .half {
    display: grid;
    grid-row: span 2;
    grid-template: subgrid / minmax(0, 1fr);
  }
  .file {
    display: flex;
    gap: 8px;
    justify-content: space-between;
    padding: 4px 12px;
    background: var(--surface);
  }
  .file b {
    ${oneLine};
  }
  .file a {
    color: var(--accent);
  }
  botreel-player {
    --botreel-radius: 0px;
    --botreel-focus: transparent;
    height: 100%;
    min-height: 0;
  }
  .file span {
    ${oneLine};
    flex: 1;
    color: var(--muted);
  }
  .file .failed {
    display: -webkit-box;
    color: var(--bad);
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
  }
  /* It would save one of the two boards. */
  .tool.picture {
    display: none;
  }
`;
