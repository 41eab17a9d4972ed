import { css } from 'lit';

export const endingStyles = css`
  .ending ol {
    display: grid;
    grid-auto-columns: minmax(0, auto);
    gap: 2px 18px;
    max-width: 100%;
    margin: 8px 0 0;
    padding: 0;
    overflow: auto;
    list-style: none;
    text-align: left;
  }
  .ending ol:has(:nth-child(5)) {
    grid-auto-flow: column;
    grid-template-rows: repeat(4, auto);
  }
  .ending:has(ol) .avatar {
    width: clamp(32px, 10cqh, 72px);
  }
  .ending li {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .ending li b {
    display: inline-block;
    width: 20px;
    margin-right: 8px;
    border-radius: 10px;
    background: var(--team);
    color: #0a0e1c;
    text-align: center;
  }
  .ending {
    position: absolute;
    top: 50%;
    left: 50%;
    display: flex;
    flex-direction: column;
    gap: 4px;
    align-items: center;
    width: max-content;
    min-width: min(86%, 300px);
    /* The board may be narrower than the words. */
    max-width: max(92%, min(92cqw, 340px));
    max-height: 96cqh;
    padding: 20px 24px;
    translate: -50% -50%;
    border: 1px solid var(--team);
    border-radius: 18px;
    background: linear-gradient(color-mix(in srgb, var(--team) 30%, var(--surface)), var(--surface) 130px);
    box-shadow: 0 12px 60px #0008;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .ending .avatar {
    flex: none;
    width: clamp(44px, 16cqh, 104px);
  }
  @container arena (height < 420px) {
    .ending:has(pre, ol) .avatar {
      display: none;
    }
    /* Many players' panels can leave a board that is smaller than their ranking. */
    .ending:has(ol) {
      max-height: max(100%, 150px);
      padding: 6px 16px;
      gap: 0;
    }
    .ending ol {
      row-gap: 0;
      margin-top: 2px;
    }
  }
  /* With no avatar above it, the headline is level with the close button. */
  .ending strong {
    margin: 0 22px;
    font-size: clamp(20px, 5.5cqh, 34px);
    line-height: 1.15;
  }
  .ending p {
    margin: 0;
    color: var(--muted);
  }
  .ending pre {
    align-self: stretch;
    margin: 8px 0 0;
    padding: 8px 10px;
    overflow: auto;
    border-radius: 8px;
    background: var(--background);
    font-size: 12px;
    text-align: left;
    white-space: pre-wrap;
  }
  .ending .tool {
    position: absolute;
    top: 6px;
    right: 6px;
  }
`;
