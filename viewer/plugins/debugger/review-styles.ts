import { css } from 'lit';
import { highlighted } from '../../player/shared-styles.ts';

export const reviewStyles = css`
  .course .plot {
    height: 56px;
  }
  .course .row {
    color: var(--muted);
    font-size: 12px;
  }
  .course .line > span {
    flex: 1;
  }
  .plot .area {
    fill: var(--team);
    fill-opacity: 0.3;
    stroke: none;
  }
  .plot .half {
    stroke: var(--muted);
    stroke-width: 1;
    stroke-dasharray: 2 3;
  }
  .row[aria-pressed='true'] {
    background: var(--tint);
  }
  .aside {
    display: block;
  }
  .line .list-picker {
    font-weight: 600;
  }
  .cost {
    flex: none;
    min-width: 34px;
    padding: 0 5px;
    border-radius: 5px;
    background: var(--line);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  .cost.mistake {
    ${highlighted};
  }
  .cost.blunder {
    background: #ff7d72;
    color: #17203a;
  }
  .ranked > .line {
    padding: 4px 6px 8px 38px;
  }
  .action.better {
    border-color: var(--good);
    color: var(--good);
    font-weight: 600;
  }
  .verdict {
    display: grid;
    gap: 6px;
    margin-top: 8px;
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  .verdict .cost {
    margin-right: 4px;
    padding-block: 1px;
  }
  .decision .verdict p {
    margin: 0;
  }
  .debugger .choices small {
    font-size: 11px;
  }
  .debugger :is(.choices, .options) .best {
    color: var(--good);
    font-weight: 700;
  }
  .ledger {
    overflow-x: auto;
  }
  .ledger table {
    width: 100%;
    border-collapse: collapse;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .ledger :is(th, td) {
    padding: 1px 0 1px 6px;
    font-weight: normal;
  }
  .ledger th:first-child {
    padding-left: 0;
    text-align: left;
    overflow-wrap: anywhere;
  }
  .ledger .by th {
    padding-top: 8px;
    border-bottom: 1px solid var(--line);
    color: var(--muted);
    font-size: 11px;
  }
`;
