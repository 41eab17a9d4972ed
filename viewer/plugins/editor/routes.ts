/** What the editor and the server of `view` say to each other. */

/** GET gives the text of the notes file. POST takes a form with `text`, and the `base` that the file must still hold. */
export const NOTES_PATH = '/notes';
/** POST takes a form with `replay`, `format` and `options` as JSON, and answers with lines of `ExportNews`. */
export const EXPORT_PATH = '/export';

export const EDITOR_FORMATS = ['gif', 'mp4', 'webm', 'png', 'html', 'reel'] as const;
export type EditorFormat = (typeof EDITOR_FORMATS)[number];

/** The options of an export that a page may set. None of them names a file. */
export const EDITOR_OPTIONS = [
  'notes',
  'turns',
  'turn',
  'highlights',
  'width',
  'height',
  'theme',
  'maxSize',
] as const;

/** The last line has the error, or the file in base64. */
export interface ExportNews {
  percent?: number;
  warning?: string;
  error?: string;
  file?: string;
}
