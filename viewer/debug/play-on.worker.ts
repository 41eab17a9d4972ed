import { type Job, playOn, type Report } from './play-on.ts';

function report(message: Report): void {
  postMessage(message);
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  playOn(data, (turn) => report({ turn })).then(
    (replay) => report({ replay }),
    () => report({ failed: true }),
  );
});
