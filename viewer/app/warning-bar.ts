import { html, nothing, type TemplateResult } from 'lit';
import { printable } from '../../formats/text.ts';
import { icon } from '../player/icons.ts';

/** `output` is a compiler's or the like, which keeps its columns. */
export function warningBar(text: string, output?: string): TemplateResult {
  return html`<div class="warning" role="alert">
    ${icon('warning')}
    <div>${text}${output ? html`<pre tabindex="0">${printable(output)}</pre>` : nothing}</div>
  </div>`;
}
