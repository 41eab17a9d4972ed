import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { sameValue } from '../../formats/canonical-json.ts';
import { decodeStart } from '../../formats/decode-text.ts';
import { KIB } from '../../formats/limits.ts';
import { icon } from '../player/icons.ts';
import { recall, remember } from '../player/browser.ts';
import { hasUnsavedWork } from '../player/state.ts';
import type { Theme } from '../render/theme.ts';
import { delay, nameOf, type ReplayFile } from './address.ts';
import { type Catalog, ROUTES } from './routes.ts';
import { statusBar, warningBar } from './watch.ts';

/** How often the server is asked what has changed. For a list, it looks through a whole folder. */
const POLL_MS = { replay: 250, list: 1500 };

/** A replay in a text file is JSON. */
async function isNotesFile(file: File): Promise<boolean> {
  if (!/\.(txt|md)$/i.test(file.name)) return false;
  const start = decodeStart(new Uint8Array(await file.slice(0, 16 * KIB).arrayBuffer()));
  return !/^[ \t]*[{[]/m.test(start) || /^[ \t]*## ?\d/m.test(start);
}

/** The page of `view`. The address picks what it shows: `?replay=NAME` once or twice, or else the files given, or else a list. */
export class Page extends LitElement {
  static override properties = {
    catalog: { state: true },
    isOffline: { state: true },
    dragging: { state: true },
    openedNotes: { state: true },
    theme: { state: true },
    isWriting: { state: true },
  };

  private catalog: Catalog | undefined;
  /** The files that were opened from disk, by the key that their address holds. A reload loses them. */
  private readonly opened = new Map<string, File[]>();
  private isOffline = false;
  private dragging = false;
  /** A notes file from disk, for the editor of the replay on screen. */
  private openedNotes: File | undefined;
  private theme: Theme = recall('localStorage', 'theme') === 'light' ? 'light' : 'dark';

  private isWriting = recall('sessionStorage', 'writing') === 'true';

  /** The page has the document to itself, and links must be able to find its players. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.followCatalog();
    addEventListener('popstate', () => this.requestUpdate());
    addEventListener('dragover', (event) => {
      this.dragging = event.dataTransfer?.types.includes('Files') ?? false;
      if (this.dragging) event.preventDefault();
    });
    addEventListener('dragleave', ({ relatedTarget }) => (this.dragging &&= relatedTarget !== null));
    addEventListener('drop', (event) => {
      event.preventDefault();
      void this.openFiles(event.dataTransfer?.files);
    });
  }

  protected override render(): TemplateResult {
    const replays = this.replays();
    const title = replays.map(nameOf).join(' and ');
    const other = this.theme === 'dark' ? 'light' : 'dark';
    document.title = title ? `${title} · botreel` : 'botreel';
    document.documentElement.className = this.theme;
    return html`<header>
        <a class="brand" href="/"><img src="/icon.svg" alt="" />botreel</a>
        <h1>${title || 'Replays'}</h1>
        ${replays.length > 0 && this.catalog?.isFolder ? html`<a class="button all" href="/">All replays</a>` : nothing}
        ${replays.length === 1 ? html`<button class="button" aria-pressed=${this.isWriting} @click=${() => this.write(!this.isWriting)}>Notes</button>` : nothing}
        <label class="button">
          Open a file
          <input type="file" multiple @change=${this.pickFiles} />
        </label>
        <button
          class="button"
          aria-label="Use the ${other} theme"
          title="Use the ${other} theme"
          @click=${() => this.useTheme(other)}
        >
          ${icon('theme')}
        </button>
      </header>
      <main>
        ${this.isOffline ? warningBar('The server has stopped. This page no longer follows its replays.') : nothing}
        ${this.openedNotes && replays.length !== 1 ? warningBar(`${this.openedNotes.name} holds notes. Open their replay first.`) : nothing}
        ${this.catalog && this.view(this.catalog, replays)}
      </main>
      ${this.dragging ? html`<div class="drop">Drop a replay to watch it, two to compare them, or notes</div>` : nothing}`;
  }

  private replays(): ReplayFile[] {
    const query = new URLSearchParams(location.search);
    if (query.has('opened')) return this.opened.get(query.get('opened')!) ?? [];
    const asked = query.getAll('replay');
    if (asked.length > 0) return asked;
    return this.catalog?.isFolder === false && this.catalog.names.length <= 2 ? this.catalog.names : [];
  }

  private view(catalog: Catalog, [replay, other]: ReplayFile[]): unknown {
    const { theme } = this;
    const [served, otherServed] = [replay, other].map((name) =>
      typeof name === 'string' ? catalog.files[name] : undefined,
    );
    const lost = replay === undefined && new URLSearchParams(location.search).getAll('file').join(' and ');
    if (lost)
      return html`<p class="hint">
        ${lost} came from your disk, and a page cannot keep that. Open or drop it again to go on.
      </p>`;
    if (!catalog.isFolder && catalog.names.length === 0 && replay === undefined)
      return statusBar(catalog, false);
    if (replay === undefined)
      return html`<botreel-list .names=${catalog.names} .files=${catalog.files}></botreel-list>`;
    if (other !== undefined) {
      const pair = html`<botreel-compare
        .replays=${[replay, other]}
        .theme=${theme}
        .version=${`${served?.version} ${otherServed?.version}`}
      ></botreel-compare>`;
      return keyed(replay, keyed(other, pair));
    }
    return keyed(
      replay,
      html`<botreel-watch
        .replay=${replay}
        .catalog=${catalog}
        .served=${served}
        .openedNotes=${this.openedNotes}
        @notesopen=${() => (this.openedNotes = undefined)}
        .isWriting=${this.isWriting}
        @openrequest=${() => this.write(true)}
        .theme=${theme}
      ></botreel-watch>`,
    );
  }

  private pickFiles({ target }: Event): void {
    const input = target as HTMLInputElement;
    void this.openFiles(input.files);
    // Or picking the same file again, perhaps with new content, would be no change.
    input.value = '';
  }

  private async openFiles(list: FileList | null | undefined): Promise<void> {
    this.dragging = false;
    const all = [...(list ?? [])];
    const areNotes = await Promise.all(all.map(isNotesFile));
    const files = all.filter((_, index) => !areNotes[index]).slice(0, 2);
    this.openedNotes = all[areNotes.indexOf(true)];
    if (this.openedNotes) this.write(true);
    if (files.length === 0) return;
    const state = this.querySelector('botreel-player')?.state;
    if (state && hasUnsavedWork(state) && !confirm('A branch is not saved. Open the file all the same?'))
      return;
    const names = files.map(({ name }) => name);
    const isAgain = new URLSearchParams(location.search).getAll('file').join('/') === names.join('/');
    const key = Date.now().toString(36);
    const query = new URLSearchParams([...names.map((name) => ['file', name]), ['opened', key]]);
    this.opened.set(key, files);
    history.pushState(null, '', `/?${query.toString()}${isAgain ? location.hash : ''}`);
    this.requestUpdate();
  }

  private write(isWriting: boolean): void {
    remember('sessionStorage', 'writing', String((this.isWriting = isWriting)));
  }

  private useTheme(theme: Theme): void {
    remember('localStorage', 'theme', (this.theme = theme));
  }

  private async fetchCatalog(): Promise<void> {
    const names = this.replays().filter((replay) => typeof replay === 'string');
    const query = new URLSearchParams(names.map((name) => ['replay', name]));
    const response = await fetch(`${ROUTES.catalog}?${query.toString()}`);
    const catalog = response.ok
      ? ((await response.json()) as Catalog)
      : { isFolder: true, names: [], files: {} };
    if (!sameValue(catalog, this.catalog)) this.catalog = catalog;
    if (this.catalog?.notesFile && !this.isWriting && !recall('sessionStorage', 'writing')) this.write(true);
  }

  /** A hidden tab catches up when it is shown. */
  private async followCatalog(): Promise<void> {
    const listsFolder = (): boolean =>
      this.catalog?.isFolder === true && !new URLSearchParams(location.search).has('replay');
    for (; ; await delay(listsFolder() ? POLL_MS.list : POLL_MS.replay)) {
      if (document.hidden && this.catalog) continue;
      this.isOffline = await this.fetchCatalog().then(
        () => false,
        () => true,
      );
    }
  }
}
