// A site's replays share their images, so a download takes them back in first.

import { embedImages } from '../../../formats/drawn/linked-images.ts';
import { readReplay } from '../../../formats/replay/read.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import { fetchBeside, fetchReplay } from '../../player/source.ts';

const link = document.querySelector<HTMLAnchorElement>('a[download]')!;

async function download(url: string): Promise<void> {
  const { replay, missing } = await embedImages(readReplay(await fetchReplay(url)), (name) =>
    fetchBeside(url, name),
  );
  if (missing > 0) throw new Error('Some of its images cannot be fetched.');
  const href = URL.createObjectURL(new Blob([writeReplay(replay) as Uint8Array<ArrayBuffer>]));
  Object.assign(document.createElement('a'), { href, download: url.split('/').at(-1) }).click();
}

link.addEventListener('click', (event) => {
  // A page on disk may fetch nothing, and there the images lie beside the file.
  if (location.protocol === 'file:') return;
  event.preventDefault();
  download(link.href).catch(() => (link.textContent = 'The download failed. Try again'));
});
