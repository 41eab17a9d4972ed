import { css } from 'lit';

export const chartStyles = css`
  .strip {
    display: grid;
    flex: none;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 18px;
    padding: 8px 20px 6px;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  .strip + .controls {
    border-top: 0;
  }
  .charts {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
    gap: 10px 14px;
  }
  .chart b {
    display: flex;
    gap: 4px;
    align-items: center;
    font-size: 12px;
  }
  .plot {
    position: relative;
    height: 42px;
    margin-top: 3px;
    overflow: hidden;
    border-radius: 6px;
    background: var(--background);
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
    touch-action: pan-y;
  }
  .plot svg {
    display: block;
    width: 100%;
    height: 100%;
  }
  .plot path {
    fill: none;
    stroke: color-mix(in srgb, var(--team) var(--depth), black);
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .plot .baseline {
    stroke-width: 1;
    stroke-dasharray: 2 3;
    opacity: 0.75;
  }
  .plot .points {
    stroke-width: 4;
  }
  .plot .limit {
    stroke: var(--bad);
    stroke-width: 1;
    opacity: 0.5;
  }
  .playhead {
    position: absolute;
    inset-block: 0;
    width: 2px;
    margin-left: -1px;
    background: var(--text);
    opacity: 0.6;
  }
  @container frame (height < 480px) {
    .strip {
      display: none;
    }
  }
  @container main (width < 560px) {
    .strip {
      gap: 8px;
      padding: 6px 8px 0;
    }
    .strip b {
      display: none;
    }
    .strip .plot {
      height: 26px;
    }
  }
`;
