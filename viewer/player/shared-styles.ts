import { css, type CSSResult, unsafeCSS } from 'lit';
import { type Theme, THEME_COLORS } from '../render/theme.ts';

/** Sets `--text` and the like, each of which a page can override as `--botreel-text`. */
export function themeVariables(theme: Theme): CSSResult {
  const colors = { ...THEME_COLORS[theme], accent: theme === 'dark' ? '#8fb4ff' : '#2b57d6' };
  const variables = Object.entries(colors).map(
    ([name, color]) => `--${name}: var(--botreel-${name}, ${color});`,
  );
  return unsafeCSS(`${variables.join('')} color-scheme: ${theme};`);
}

/** The look of a plain button or field. */
export const outlinedButton = css`
  border: 1px solid var(--line);
  border-radius: 8px;
  color: inherit;
  font: inherit;
`;

/** A box that stands out from the page. */
export const card = css`
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--surface);
`;

/** Text that is cut short where it does not fit. */
export const oneLine = css`
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
`;

/** A warning or a match of a search, alike in both themes. */
export const highlighted = css`
  background: #ffd75e;
  color: #17203a;
`;

export const monoFont = unsafeCSS(
  "12px/1.45 ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace",
);
