import { decodeText } from '../../formats/decode-text.ts';
import { LIMITS } from '../../formats/limits.ts';
import { aboutFile, readBytes } from './files.ts';

export function readText(path: string, limit: number = LIMITS.textFileBytes): string {
  const bytes = readBytes(path, limit);
  return aboutFile(path, () => decodeText(bytes));
}
