/** A file in the folder into which this code is built, such as the entry of a thread. */
export function builtFile(name: string): URL {
  return new URL(/* @vite-ignore */ name, import.meta.url);
}
