import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import type { Recording } from '../../../engine/game/game.ts';
import { type Line, mainLine } from '../../../engine/replay/lines.ts';
import { notesFor } from '../../../engine/replay/notes.ts';
import { clamp, startOf } from '../../../engine/replay/position.ts';
import { decodeText } from '../../../formats/decode-text.ts';
import { InputError, messageOf } from '../../../formats/errors.ts';
import { inBytes, LIMITS } from '../../../formats/limits.ts';
import { rangeText } from '../../../formats/notes/write.ts';
import type { Note } from '../../../formats/replay/model.ts';
import type { BotreelPlayer } from '../../player/element.ts';
import { download } from '../../player/browser.ts';
import { configure, noteTurn, type PlayerState, setPlugin, showLine } from '../../player/state.ts';
import { BoardTools } from './board-tools.ts';
import { Draft } from './draft.ts';
import { ExportForm } from './export-form.ts';
import { button, textField } from './fields.ts';
import { type Editing, noteForm } from './note-form.ts';
import { NOTES_PATH } from './routes.ts';

const POINTER_EVENTS = ['pointerdown', 'pointermove', 'pointerup', 'click'] as const;

/** Writes notes on the match in a player, which shows them at once. */
export class NotesEditor extends LitElement {
  static override properties = { player: {}, recording: {}, isOpen: {}, message: { state: true } };

  player!: BotreelPlayer;
  /** The whole match, once it has loaded. */
  recording!: Recording;
  isOpen = false;
  /** Of the replay's file. */
  name = '';
  /** The name of the file on the server that the notes come from and go to. */
  notesFile: string | undefined;
  private draft: Draft | undefined;
  private message = '';
  private readonly tools = new BoardTools((act) => this.report(act));
  private lastTool = this.tools.tool;
  private readonly exportForm = new ExportForm();
  /** The branch that was on screen when the editor was opened. */
  private branch: Line | undefined;

  private get editing(): Editing | undefined {
    const { draft, tools, player: element } = this;
    const { state } = element;
    return draft && state && mainLine(state.tree).recording === draft.recording
      ? { state, element, draft, tools, report: (act) => this.report(act) }
      : undefined;
  }

  private get stem(): string {
    return this.name.replace(/^.*\//, '').replace(/\.[^.]*$/, '');
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override firstUpdated(): void {
    const draw = (event: PointerEvent): void => {
      const { editing } = this;
      if (editing && this.isOpen) this.tools.handle(event, editing.state, this.player.screen, editing.draft);
    };
    addEventListener('storage', ({ key }) => this.isConnected && this.draft?.follow(key));
    for (const type of POINTER_EVENTS) this.player.addEventListener(type, draw, { capture: true });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { state } = this.player;
    if (changed.has('recording')) void this.openDraft();
    if (state && changed.has('recording')) this.plugInto(state);
    if (state && (changed.has('recording') || changed.has('isOpen'))) this.setMode(state);
  }

  protected override updated(): void {
    if (this.tools.tool !== this.lastTool) this.querySelector<HTMLElement>('[name="Label text"]')?.focus();
    this.lastTool = this.tools.tool;
    const drawsOnBoard = this.isOpen && this.editing?.draft.note && this.tools.tool !== 'Look';
    this.player.classList.toggle('drawing', Boolean(drawsOnBoard));
  }

  protected override render(): TemplateResult {
    const { editing, draft } = this;
    const message = draft?.storageProblem ?? this.message;
    const status = html`<p class="wrong" role="alert">${message}</p>`;
    if (!this.isOpen || !draft || !editing) return status;
    const { title = '', notes } = draft.notes;
    const turn = clamp(noteTurn(editing.state), draft.recording.start + 1, draft.recording.end);
    return html`<section>
        <div class="row">
          ${button(this.notesFile ? `Save to ${this.notesFile}` : 'Save the notes', () => this.save(draft))}
          <label class="button"
            >Open notes<input type="file" @change=${(event: Event) => this.pickFile(event, draft)}
          /></label>
          ${button('Undo', () => draft.undo(), draft.canUndo)}
          <small role="status">${draft.isSaved ? '' : 'Not saved'}</small>
        </div>
        ${status}
        ${textField('Title', title, LIMITS.noteHeading, (text) => draft.replace({ title: text || undefined, notes }, draft.note, 'title'))}
        <div class="notes">${notes.map((note) => this.listed(note, draft))}</div>
        <div class="row">
          ${button(`New note on turn ${turn}`, () => this.add({ from: turn, to: turn, title: '' }), draft.recording.turns.length > 0)}
        </div>
      </section>
      ${draft.note ? noteForm(editing, draft.note) : nothing} ${this.exportForm.render(editing, this.stem)}`;
  }

  private plugInto(state: PlayerState): void {
    setPlugin(state, 'editor', {
      addNote: (note) => {
        this.dispatchEvent(new Event('openrequest', { bubbles: true }));
        this.add(note);
      },
      changed: () => this.isOpen && this.requestUpdate(),
    });
  }

  /** Notes are written on the main line. A branch comes back when the editor is closed. */
  private setMode(state: PlayerState): void {
    const { branch, isOpen } = this;
    this.branch = isOpen && state.line.branch ? state.line : undefined;
    if (this.branch) showLine(state, mainLine(state.tree));
    else if (branch && !isOpen) showLine(state, branch);
    configure(state, { mode: isOpen ? 'notes' : 'debug' });
  }

  private listed(note: Note, draft: Draft): TemplateResult {
    const choose = (): void => {
      draft.choose(note);
      this.goTo(note);
    };
    return html`<button aria-current=${note === draft.note} @click=${choose}>
      <small>${rangeText(note)}</small>${note.title || note.text || 'A new note'}
    </button>`;
  }

  private goTo({ from }: Note): void {
    this.player.pause();
    this.player.seek(startOf(from));
  }

  private add(note: Note): void {
    this.draft?.add(note);
    this.goTo(note);
    this.player.select(null);
    void this.updateComplete.then(() => this.querySelector<HTMLElement>('[name=Heading]')?.focus());
  }

  private report(act: () => void): void {
    try {
      act();
      this.message = '';
    } catch (error) {
      this.message = messageOf(error);
    }
    this.requestUpdate();
  }

  private show(): void {
    const { editing } = this;
    if (editing) configure(editing.state, { notes: editing.draft.notes });
    this.requestUpdate();
  }

  private async openDraft(): Promise<void> {
    const { recording } = this;
    const key = `notes ${recording.result?.digest ?? ''} ${this.name}`;
    try {
      const file = this.notesFile ? await (await fetch(NOTES_PATH)).text() : undefined;
      if (recording !== this.recording) return;
      this.draft = new Draft(recording, key, file, () => this.show());
      if (this.draft.notes.notes.length > 0 || !this.draft.isSaved) this.show();
    } catch (error) {
      this.message = `${this.notesFile}: ${messageOf(error)} Mend the file, and reload.`;
    }
    this.requestUpdate();
  }

  private async pickFile({ target }: Event, draft: Draft): Promise<void> {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    const bytes = file && new Uint8Array(await file.slice(0, LIMITS.textFileBytes + 1).arrayBuffer());
    input.value = '';
    if (!bytes) return;
    this.report(() => {
      if (bytes.length > LIMITS.textFileBytes)
        throw new InputError(`${file.name} is larger than the limit of ${inBytes(LIMITS.textFileBytes)}.`);
      draft.replace(notesFor(draft.recording, decodeText(bytes)));
    });
  }

  /** To the file that the user named. Otherwise, and if that fails, as a download. */
  private async save(draft: Draft): Promise<void> {
    const { text, base } = draft;
    const wrong = draft.notes.notes.find((note) => draft.problemIn(note));
    if (wrong) {
      draft.choose(wrong);
      this.message = `Mend the note on turn ${rangeText(wrong)} first: a file with it could not be opened.`;
      return;
    }
    const saveCopy = (): void => download(new Blob([text]), `${this.stem}.notes.txt`);
    try {
      if (this.notesFile) {
        const body = new FormData();
        body.set('text', text);
        body.set('base', base);
        const response = await fetch(NOTES_PATH, { method: 'POST', body });
        if (!response.ok) throw new InputError(await response.text());
      } else saveCopy();
      this.report(() => draft.saved(text, this.notesFile ? text : base));
    } catch (error) {
      saveCopy();
      this.message = `${this.notesFile} was not saved, so the notes were downloaded. ${messageOf(error)}`;
      // With the edits safe in the download, a reload may show the file as it is now.
      draft.saved(text, base);
    }
  }
}
