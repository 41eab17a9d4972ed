/** A draft's place in a browser: the server's file, and `localStorage` for what is on its way there. */

import type { Recording } from '../../../engine/game/game.ts';
import { InputError } from '../../../formats/errors.ts';
import { shortHash } from '../../../formats/short-hash.ts';
import { type NotesFile, ROUTES } from '../../app/routes.ts';
import { remember } from '../../player/browser.ts';
import type { DraftStore, Unsaved } from './draft.ts';

/** What the editor is writing on. */
export interface Subject {
  /** Of the replay's file. */
  name: string;
  /** Without it, the notes go by the match. */
  notesId?: string;
  /** The name of the file that the user gave for them. */
  notesFile?: string;
}

/** An entry of `localStorage`. Earlier releases kept whole drafts there, and those have `isSaved`. */
export interface Kept extends Unsaved {
  key: string;
  isSaved?: boolean;
}

function keptWhere(fits: (key: string) => boolean): Kept[] {
  try {
    const keys = Object.keys(localStorage).filter(fits);
    return keys.map((key) => ({ ...(JSON.parse(localStorage.getItem(key)!) as Unsaved), key }));
  } catch {
    return [];
  }
}

export function forget(key: string): void {
  for (const kept of keptWhere((other) => other === key)) localStorage.removeItem(kept.key);
}

/** Whole drafts on a replay of this name. They do not say which notes file they were for. */
export function wholeDrafts({ name, notesFile }: Subject): Kept[] {
  return keptWhere((key) => /^notes \S* (.*)$/s.exec(key)?.[1] === name).filter(
    ({ isSaved }) => !isSaved || !notesFile,
  );
}

export function createStore(subject: Subject, { result }: Recording): DraftStore {
  const { name, notesFile, notesId: id = shortHash([name, result?.digest]) } = subject;
  const ownKey = `unsaved ${id} ${Math.random()}`;
  return {
    async exchange(change) {
      const options = change && { method: 'POST', body: JSON.stringify(change) };
      const response = await fetch(`${ROUTES.notes}?id=${id}`, options).catch(() => {
        throw new InputError('The server has stopped.');
      });
      if (response.ok) return (await response.json()) as NotesFile;
      throw new InputError(await response.text());
    },
    keep: (unsaved) => (unsaved ? remember('localStorage', ownKey, JSON.stringify(unsaved)) : forget(ownKey)),
    recover(text, take) {
      const whole = wholeDrafts(subject)
        .filter(
          ({ key, base }) => key === `notes ${result?.digest ?? ''} ${name}` && (!notesFile || base === text),
        )
        .map((kept) => (notesFile ? kept : { ...kept, base: '' }));
      for (const kept of [
        ...whole,
        ...keptWhere((key) => key.startsWith(`unsaved ${id} `) && key !== ownKey),
      ]) {
        take(kept);
        forget(kept.key);
      }
    },
  };
}
