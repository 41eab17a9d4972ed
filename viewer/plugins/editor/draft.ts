import type { Recording } from '../../../engine/game/game.ts';
import { notesFor } from '../../../engine/replay/notes.ts';
import { messageOf } from '../../../formats/errors.ts';
import type { Notes } from '../../../formats/notes/read.ts';
import { writeNotes } from '../../../formats/notes/write.ts';
import type { Note } from '../../../formats/replay/model.ts';
import { recall } from '../../player/browser.ts';
import { notesOn } from '../../story/notes-on.ts';

interface Stored {
  notes: Notes;
  /** The index of the note that is being edited. */
  current?: number;
  /** The notes file as it was last read or saved, or without one, the replay's own notes. */
  base: string;
  isSaved: boolean;
}

const UNDO_STEPS = 200;

/** The notes that are being written on one match. Each change goes to the browser's storage, so a reload loses none. */
export class Draft {
  /** Why a reload would lose them after all. */
  storageProblem: string | undefined;
  private state: Stored;
  private readonly earlier: Stored[] = [];
  private lastEdit: string | undefined;

  /** `file` is the text of the notes file, if there is one. Unsaved edits win over it. */
  constructor(
    readonly recording: Recording,
    private readonly key: string,
    file: string | undefined,
    private readonly changed: () => void,
  ) {
    const { stored } = this;
    const own = { title: recording.header.title, notes: recording.header.captions ?? [] };
    const base = file ?? writeNotes(own);
    const isCurrent = stored && (!stored.isSaved || stored.base === base);
    this.state = isCurrent ? stored : { notes: file ? notesOn(recording, file) : own, base, isSaved: true };
  }

  get notes(): Notes {
    return this.state.notes;
  }

  get note(): Note | undefined {
    return this.notes.notes[this.state.current ?? -1];
  }

  get text(): string {
    return writeNotes(this.notes);
  }

  get base(): string {
    return this.state.base;
  }

  get isSaved(): boolean {
    return this.state.isSaved;
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  private get stored(): Stored | null {
    return JSON.parse(recall('localStorage', this.key) ?? 'null') as Stored | null;
  }

  /** Another tab has stored something under this key. */
  follow(key: string | null): void {
    if (key !== this.key) return;
    this.state = this.stored ?? this.state;
    this.changed();
  }

  /** What `export` would refuse in a note, such as a mark that a change of turns has left behind. */
  problemIn(note: Note): string | undefined {
    try {
      notesFor(this.recording, writeNotes({ notes: [note] }));
      return undefined;
    } catch (error) {
      return messageOf(error).replace(/^Line \d+: | Write @.*/g, '');
    }
  }

  choose(note: Note | undefined): void {
    this.lastEdit = undefined;
    this.store({ ...this.state, current: note && this.notes.notes.indexOf(note) });
  }

  /** Changes of one `kind` in a row, such as typing, are undone together. */
  replace(notes: Notes, current?: Note, kind?: string): void {
    if (kind === undefined || kind !== this.lastEdit) this.earlier.push(this.state);
    this.earlier.splice(0, this.earlier.length - UNDO_STEPS);
    this.lastEdit = kind;
    const sorted = notes.notes.toSorted((a, b) => a.from - b.from);
    this.store({
      base: this.base,
      notes: { ...notes, notes: sorted },
      current: current && sorted.indexOf(current),
      isSaved: false,
    });
  }

  add(note: Note): void {
    this.replace({ ...this.notes, notes: [...this.notes.notes, note] }, note);
  }

  /** Changes the current note. */
  edit(change: Partial<Note>, kind?: string): void {
    const edited = { ...this.note!, ...change };
    this.replace(
      { ...this.notes, notes: this.notes.notes.map((note) => (note === this.note ? edited : note)) },
      edited,
      kind,
    );
  }

  remove(): void {
    this.replace({ ...this.notes, notes: this.notes.notes.filter((note) => note !== this.note) });
  }

  undo(): void {
    this.lastEdit = undefined;
    this.store({ ...this.earlier.pop()!, base: this.base, isSaved: false });
  }

  /** The notes were saved as `text`, and the notes file holds `base`. */
  saved(text: string, base: string): void {
    this.store({ ...this.state, base, isSaved: text === this.text });
  }

  private store(state: Stored): void {
    this.state = state;
    try {
      localStorage.setItem(this.key, JSON.stringify(state));
      this.storageProblem = undefined;
    } catch (error) {
      this.storageProblem = `The browser cannot keep these notes, so save them before you leave. ${messageOf(error)}`;
    }
    this.changed();
  }
}
