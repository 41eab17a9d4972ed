/** Tells whether it worked. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages served over plain HTTP, and frames without the permission, have only the old way.
    const supply = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', supply);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', supply);
    return copied;
  }
}

export function download(content: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function savePicture(board: HTMLCanvasElement, background: string, name: string): void {
  const picture = Object.assign(document.createElement('canvas'), {
    width: board.width,
    height: board.height,
  });
  const context = picture.getContext('2d')!;
  context.fillStyle = background;
  context.fillRect(0, 0, picture.width, picture.height);
  context.drawImage(board, 0, 0);
  picture.toBlob((content) => content && download(content, name));
}
