import type { SingleBar } from 'cli-progress';

/** A bar on stderr, if that is a terminal. */
export async function progressBar(format: string): Promise<SingleBar | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  // With line wrapping left on, an interrupted bar leaves the terminal as it was.
  return new SingleBar(
    { format, barsize: 24, clearOnComplete: true, linewrap: true, etaBuffer: 100 },
    Presets.shades_classic,
  );
}
