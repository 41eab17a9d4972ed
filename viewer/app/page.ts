import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { icon } from '../player/icons.ts';
import { recall, remember } from '../player/browser.ts';
import { hasUnsavedWork } from '../player/state.ts';
import type { Theme } from '../render/theme.ts';
import { nameOf, type ReplayFile } from './address.ts';
import { type Catalog, CATALOG_PATH, CHANGES_PATH } from './catalog.ts';
import { warningBar } from './watch.ts';

/** The page of `view`. The address picks what it shows: `?replay=NAME` once or twice, or else the files given, or else a list. */
export class Page extends LitElement {
  static override properties = {
    catalog: { state: true },
    isOffline: { state: true },
    dragging: { state: true },
    version: { state: true },
    theme: { state: true },
    isWriting: { state: true },
  };

  private catalog: Catalog | undefined;
  /** The files that were opened from disk, by the key that their address holds. A reload loses them. */
  private readonly opened = new Map<string, File[]>();
  private isOffline = false;
  private dragging = false;
  /** Goes up when the server says that the replays changed. */
  private version = 0;
  private theme: Theme = recall('localStorage', 'theme') === 'light' ? 'light' : 'dark';

  private isWriting = recall('sessionStorage', 'writing') === 'true';

  /** The page has the document to itself, and links must be able to find its players. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.fetchCatalog();
    this.followChanges();
    addEventListener('popstate', () => this.requestUpdate());
    addEventListener('dragover', (event) => {
      this.dragging = event.dataTransfer?.types.includes('Files') ?? false;
      if (this.dragging) event.preventDefault();
    });
    addEventListener('dragleave', ({ relatedTarget }) => (this.dragging &&= relatedTarget !== null));
    addEventListener('drop', (event) => {
      event.preventDefault();
      this.openFiles(event.dataTransfer?.files);
    });
  }

  protected override render(): TemplateResult {
    const reels = this.reels();
    const title = reels.map(nameOf).join(' and ');
    const other = this.theme === 'dark' ? 'light' : 'dark';
    document.title = title ? `${title} · botreel` : 'botreel';
    document.documentElement.className = this.theme;
    return html`<header>
        <a class="brand" href="/"><img src="/icon.svg" alt="" />botreel</a>
        <h1>${title || 'Replays'}</h1>
        ${reels.length > 0 && this.catalog?.isFolder ? html`<a class="button all" href="/">All replays</a>` : nothing}
        ${reels.length === 1 ? html`<button class="button" aria-pressed=${this.isWriting} @click=${() => this.write(!this.isWriting)}>Notes</button>` : nothing}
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
        ${this.isOffline ? warningBar('The server has stopped. This page no longer follows its replays.') : nothing}${this.catalog && this.view(reels)}
      </main>
      ${this.dragging ? html`<div class="drop">Drop a replay to watch it, or two to compare them</div>` : nothing}`;
  }

  private reels(): ReplayFile[] {
    const query = new URLSearchParams(location.search);
    if (query.has('opened')) return this.opened.get(query.get('opened')!) ?? [];
    const asked = query.getAll('replay');
    if (asked.length > 0) return asked;
    return this.catalog?.isFolder === false && this.catalog.names.length <= 2 ? this.catalog.names : [];
  }

  private view([reel, other]: ReplayFile[]): unknown {
    const { catalog, theme, version } = this;
    const lost = reel === undefined && new URLSearchParams(location.search).getAll('file').join(' and ');
    if (lost)
      return html`<p class="hint">
        ${lost} came from your disk, and a page cannot keep that. Open or drop it again to go on.
      </p>`;
    if (reel === undefined)
      return keyed(version, html`<botreel-list .names=${catalog?.names}></botreel-list>`);
    if (other !== undefined) {
      const pair = html`<botreel-compare
        .reels=${[reel, other]}
        .theme=${theme}
        .version=${version}
      ></botreel-compare>`;
      return keyed(reel, keyed(other, pair));
    }
    return keyed(
      reel,
      html`<botreel-watch
        .reel=${reel}
        .problem=${this.catalog?.problem}
        .isWriting=${this.isWriting}
        .paths=${{ replay: typeof reel === 'string' ? catalog?.paths?.[catalog.names.indexOf(reel)] : undefined, game: catalog?.gameFile }}
        .notesFile=${typeof reel === 'string' ? catalog?.notesFile : undefined}
        @openrequest=${() => this.write(true)}
        .theme=${theme}
        .version=${version}
      ></botreel-watch>`,
    );
  }

  private pickFiles({ target }: Event): void {
    const input = target as HTMLInputElement;
    this.openFiles(input.files);
    // Or picking the same file again, perhaps with new content, would be no change.
    input.value = '';
  }

  private openFiles(list: FileList | null | undefined): void {
    this.dragging = false;
    const files = [...(list ?? [])].slice(0, 2);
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
    const response = await fetch(CATALOG_PATH);
    this.catalog = response.ok ? ((await response.json()) as Catalog) : { isFolder: true, names: [] };
    if (this.catalog.notesFile && !recall('sessionStorage', 'writing')) this.write(true);
  }

  /** A browser keeps only six connections to a server, so a hidden tab gives its own up, and catches up later. */
  private followChanges(): void {
    let changes: EventSource | undefined;
    let seen: string | undefined;
    const follow = (): void => {
      changes?.close();
      if (document.hidden && seen) return;
      changes = new EventSource(CHANGES_PATH);
      changes.onmessage = ({ data }: MessageEvent<string>) => {
        if (seen && data !== seen) void this.fetchCatalog().then(() => this.version++);
        seen = data;
        this.isOffline = false;
      };
      changes.onerror = () => (this.isOffline = true);
    };
    follow();
    document.addEventListener('visibilitychange', follow);
  }
}
