import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

export function valueOf({ target }: Event): string {
  return (target as HTMLInputElement).value;
}

export function button(label: string, run: () => unknown, isEnabled = true): TemplateResult {
  return html`<button class="button" type="button" ?disabled=${!isEnabled} @click=${run}>${label}</button>`;
}

export function textField(
  label: string,
  value: string,
  most: number,
  set: (text: string) => void,
): TemplateResult {
  return html`<label
    >${label}<input
      name=${label}
      maxlength=${most}
      .value=${live(value)}
      @input=${(event: Event) => set(valueOf(event))}
  /></label>`;
}

export function choice<T extends string>(
  label: string,
  options: readonly T[],
  value: T,
  set: (value: T) => void,
): TemplateResult {
  return html`<label
    >${label}<select aria-label=${label} @change=${(event: Event) => set(valueOf(event) as T)}>
      ${options.map((option) => html`<option .selected=${live(option === value)}>${option}</option>`)}
    </select></label
  >`;
}

export function checkbox(
  label: string,
  isOn: boolean,
  set: (isOn: true | undefined) => void,
): TemplateResult {
  return html`<label class="check"
    ><input
      type="checkbox"
      .checked=${live(isOn)}
      @change=${() => set(isOn ? undefined : true)}
    />${label}</label
  >`;
}
