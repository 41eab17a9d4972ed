import { css } from 'lit';
import { oneLine } from './shared-styles.ts';

export const panelStyles = css`
  .side {
    display: flex;
    gap: 6px;
    min-width: 0;
  }
  .side.left {
    grid-area: left;
    order: -1;
  }
  .side.left:last-child {
    grid-column: 1 / -1;
  }
  .panel {
    display: grid;
    flex: 1;
    grid-template: 'avatar name' auto 'avatar stats' auto / clamp(28px, 8.5cqw, 44px) minmax(0, 1fr);
    gap: 0 6px;
    align-content: center;
    min-width: 0;
    padding: 0 5px;
    overflow: hidden;
    border: 1px solid color-mix(in srgb, var(--team) 40%, var(--line));
    border-radius: 12px;
    background: linear-gradient(color-mix(in srgb, var(--team) 22%, var(--surface)), var(--surface) 140px);
  }
  .avatar {
    grid-area: avatar;
    align-self: center;
    width: 100%;
    aspect-ratio: 1;
  }
  .panel .name {
    ${oneLine};
    container-type: inline-size;
    font-weight: 700;
  }
  /* A name shrinks before it is cut. */
  .name span {
    font-size: clamp(11px, 145cqw / var(--letters), 1em);
  }
  .wide .panel:not(:has(.stat)) .name {
    grid-row: 1 / 3;
    align-self: center;
  }
  .wide .stats:not(:has(.stat)) {
    display: none;
  }
  .panel dl,
  .panel dd {
    margin: 0;
  }
  .panel .stats {
    display: flex;
    gap: clamp(4px, 1.4cqw, 12px);
  }
  .stat {
    display: flex;
    flex-direction: row-reverse;
    gap: 3px;
    align-items: baseline;
  }
  .stat dt {
    color: var(--muted);
    font-size: clamp(10px, 2.6cqw, 12px);
  }
  .stat dd {
    font-size: clamp(13px, 3.8cqw, 17px);
    font-weight: 700;
  }
  .panel .rows {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(max(130px, 40%), 1fr));
    grid-column: 1 / -1;
    gap: 0 clamp(10px, 4cqw, 28px);
    align-content: start;
    height: calc(var(--panels) - 54px);
    padding: 0 4px;
    overflow: hidden;
    font-size: clamp(10px, 3cqw, 11px);
    line-height: 15px;
  }
  .rows div {
    display: flex;
    gap: 0 4px;
    justify-content: space-between;
    min-width: 0;
    border-top: 1px solid var(--line);
    white-space: nowrap;
  }
  /* It keeps its room, so that the panel does not jump from turn to turn. */
  .rows .blank {
    visibility: hidden;
  }
  @container arena (width <= 480px) {
    .rows div:last-child {
      grid-column: 1 / -1;
      justify-content: start;
    }
  }
  .rows dt {
    color: var(--muted);
  }
  .rows dd {
    overflow: hidden;
    text-overflow: ellipsis;
  }

  @container beside (aspect-ratio > 1.3) and (width > 560px) {
    .side {
      flex: 1;
      flex-direction: column;
      max-width: 240px;
      max-height: 100%;
    }
    .panel {
      display: flex;
      flex: 0 1 auto;
      flex-direction: column;
      gap: 8px;
      padding: clamp(10px, 1.3cqw, 20px);
      border-radius: 16px;
    }
    .avatar {
      flex: none;
      width: clamp(40px, min(17cqh, 9cqw), 112px);
    }
    .panel .name {
      flex: none;
      font-size: clamp(15px, 2cqw, 22px);
      text-align: center;
    }
    .panel .stats {
      container-type: inline-size;
      flex-direction: column;
    }
    .stat {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
    }
    .stat dt {
      overflow: hidden;
      font-size: clamp(10px, 8cqw, 13px);
      text-overflow: ellipsis;
      font-weight: 600;
      letter-spacing: 0.06em;
      text-transform: uppercase;
    }
    .stat dd {
      font-size: clamp(18px, min(4.6cqh, 19cqw), 32px);
      line-height: 1.15;
    }
    .stat.shared::after {
      content: '';
      grid-column: 1 / -1;
      height: 5px;
      border-radius: 3px;
      background: linear-gradient(90deg, var(--team) calc(var(--share) * 100%), var(--line) 0);
    }
    .panel .rows {
      display: block;
      height: auto;
      padding: 8px 0 0;
      border-top: 1px solid var(--line);
      font-size: 12px;
      line-height: inherit;
    }
    .rows div {
      flex-wrap: wrap;
      gap: 0 8px;
      padding: 2px 0;
      border: 0;
      overflow-wrap: anywhere;
      white-space: normal;
    }
  }

  .panel.out > :is(.avatar, .stats) {
    opacity: 0.45;
  }
  .panel :is(.failure, .partial) {
    ${oneLine};
    color: var(--muted);
    font-size: 11px;
  }
  /* In a corner, since a panel above the board has no room for another line. */
  .panel:has(.partial) {
    position: relative;
  }
  .panel .partial {
    position: absolute;
    top: 1px;
    right: 12px;
    font-size: 10px;
    line-height: 1;
  }
  .panel.out .stats {
    display: none;
  }

  /* With more than two players, each side stacks its panels, which are smaller. */
  .seats.crowded {
    --panels: calc(var(--tiers) * 48px - 6px);
  }
  .crowded .side {
    flex-direction: column;
  }
  .crowded .panel {
    flex: 0 1 42px;
    grid-template-columns: 28px minmax(0, 1fr);
    line-height: 1.15;
  }
  .crowded .rows {
    display: none;
  }
  /* With more than four, a panel above the board is a single line. */
  .seats.packed {
    --panels: calc(var(--tiers) * 25px - 3px);
  }
  .packed .side {
    gap: 3px;
  }
  .packed .panel {
    flex-basis: 22px;
    grid-template: 'avatar name stats' auto / 16px minmax(40%, 1fr) minmax(0, auto);
    align-items: center;
    font-size: 12px;
  }
  @container beside (aspect-ratio > 1.3) and (width > 560px) {
    .crowded .side {
      container: side / inline-size;
    }
    .crowded .panel {
      display: grid;
      flex: 0 1 auto;
      grid-template: 'avatar name' auto / clamp(20px, 6cqh, 36px) minmax(0, 1fr);
      gap: clamp(0px, 3cqh - 4px * var(--tiers), 8px) 8px;
      padding: clamp(3px, 3cqh - 3px * var(--tiers), 12px) 10px;
    }
    .crowded .panel .avatar {
      width: 100%;
    }
    .crowded .panel .name {
      align-self: center;
      font-size: 15px;
      text-align: left;
    }
    .crowded .panel :is(.stats, .failure, .rows) {
      grid-column: 1 / -1;
      gap: 3px;
    }
    .crowded .stat dd {
      font-size: clamp(13px, 8cqh / var(--tiers), 20px);
    }
    /* The name tells the players apart, so the avatar gives way to it. */
    @container side (width < 180px) {
      .crowded .panel {
        grid-template-columns: 16px minmax(0, 1fr);
        column-gap: 4px;
        padding-inline: 6px;
      }
      .crowded .panel .name {
        font-size: 13px;
      }
    }
  }

  .caption,
  .caption .unit {
    display: flex;
    gap: 8px;
    align-items: center;
    justify-content: center;
    min-width: 0;
    white-space: nowrap;
  }
  .caption {
    flex: none;
    min-height: 28px;
    padding: 0 10px;
    color: var(--muted);
    font-size: 13px;
  }
  .caption > b {
    line-height: 16px;
    text-align: center;
    white-space: normal;
    overflow-wrap: anywhere;
  }
  /* Room for two lines, so that the board does not jump when a caption needs them. */
  @container main (width < 560px) {
    .caption {
      min-height: 36px;
    }
  }
  .caption > *,
  .caption q {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .caption b,
  .caption q {
    color: var(--text);
  }
  .caption .icon {
    width: 16px;
    height: 16px;
    color: #e0a400;
  }
  .caption .unit::before {
    content: '';
    flex: none;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--team);
  }
  .caption .unit b::first-letter {
    text-transform: uppercase;
  }
  .caption code {
    padding: 1px 6px;
    border-radius: 5px;
    background: var(--line);
    color: var(--text);
    font-size: 11px;
  }
`;
