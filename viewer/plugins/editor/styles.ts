import { css } from 'lit';
import { oneLine } from '../../player/shared-styles.ts';

export const editorStyles = css`
  .watching {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .watching > botreel-player {
    min-width: 0;
  }
  .watching:not(.writing) > botreel-editor {
    display: none;
  }
  .drawing::part(board) {
    cursor: crosshair;
    touch-action: none;
  }
  botreel-editor {
    flex: none;
    width: clamp(340px, 30vw, 440px);
    overflow: auto;
    scroll-padding-top: 32px;
    border-left: 1px solid var(--line);
    background: var(--surface);
    font-size: 13px;
  }
  @media (width < 760px) {
    .writing {
      flex-direction: column;
    }
    .writing > botreel-player {
      flex: none;
      height: 66dvh;
    }
    botreel-editor {
      flex: 1;
      width: auto;
    }
  }
  botreel-editor > * {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    margin: 0;
    padding: 10px 12px;
    border-bottom: 1px solid var(--line);
  }
  /* It stays in sight of every field, however far the form is scrolled. */
  botreel-editor > .status {
    position: sticky;
    top: 0;
    z-index: 1;
    gap: 0;
    padding-block: 5px;
    background: var(--surface);
  }
  botreel-editor p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  botreel-editor :is(p, ul, .notes, [role='status']):not(:has(*)):is(:empty, ul, div) {
    display: none;
  }
  botreel-editor .lost {
    padding: 8px 10px;
    border: 1px solid var(--accent);
    border-radius: 8px;
  }
  botreel-editor .lost pre {
    max-height: 8lh;
    margin: 8px 0;
    overflow: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  botreel-editor .row {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    align-items: end;
  }
  botreel-editor label:not(.button, .check) {
    display: grid;
    flex: 1 1 56px;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
    color: var(--muted);
    font-size: 12px;
  }
  botreel-editor :is(input:not([type='checkbox'], [type='file']), textarea, select) {
    min-height: 30px;
    padding: 4px 8px;
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--background);
    color: var(--text);
    font:
      13px/1.4 system-ui,
      sans-serif;
    resize: vertical;
  }
  botreel-editor .check {
    display: flex;
    gap: 2px;
    align-items: center;
    margin-right: 6px;
  }
  botreel-editor small {
    color: var(--muted);
  }
  botreel-editor progress {
    flex: 1;
    align-self: center;
  }
  botreel-editor :is(.wrong, .notes button.wrong, .wrong small) {
    color: var(--bad);
  }
  botreel-editor :disabled {
    opacity: 0.5;
  }
  .button[aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--surface);
  }
  botreel-editor :is(.notes, .lines) button {
    border: 0;
    border-radius: 8px;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  botreel-editor .notes button {
    ${oneLine};
    width: 100%;
    padding: 5px 8px;
    text-align: left;
  }
  botreel-editor .notes button[aria-current='true'] {
    background: var(--line);
  }
  botreel-editor .notes small {
    display: inline-block;
    min-width: 7ch;
  }
  botreel-editor .lines {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    margin: 0;
    padding: 0;
  }
  botreel-editor .lines li {
    display: flex;
    align-items: center;
    margin: 0;
    padding: 2px 0 2px 8px;
    border: 0;
    border-radius: 8px;
    background: var(--line);
    overflow-wrap: anywhere;
  }
`;
