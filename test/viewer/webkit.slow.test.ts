// WebKitGTK has Safari's engine. Its WebDriver needs no client beyond `fetch`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { writeReplay } from '../../formats/replay/write.ts';
import { turnedImagesReplay } from '../drawn/support.ts';
import { addressOf } from '../support/browser.ts';
import { workspace } from '../support/cli.ts';
import { needs } from '../support/programs.ts';
import { decode, distance } from './export/support.ts';
import { embed, match } from './support.ts';

const ARROW_RIGHT = '\ue014';

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A browser on a screen of its own, for one test. */
async function launchWebKit(home: string) {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void screen.kill());
  const DISPLAY = `:${String(await once(screen.stdout, 'data')).trim()}`;
  const port = await freePort();
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY };
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore', detached: true });
  // With the browser that it started.
  onTestFinished(() => void process.kill(-driver.pid!));
  const post = async (path: string, body: object) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method: 'POST',
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message}`);
    return value;
  };
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/status`)).ok).toBe(true);
  const session = `session/${(await post('session', { capabilities: {} })).sessionId}`;
  return {
    open: (url: string) => post(`${session}/url`, { url }),
    /** The expression may use `player`, once that is ready, in whichever shadow root it lies. */
    evaluate: (expression: string) =>
      post(`${session}/execute/sync`, {
        script: `const find = (root) => root.querySelector('botreel-player') ??
            [...root.querySelectorAll('*')].map((each) => each.shadowRoot && find(each.shadowRoot)).find(Boolean);
          const player = find(document);
          return player?.ready?.then(() => player.updateComplete).then(() => ${expression});`,
        args: [],
      }),
    screenshot: async () =>
      `data:image/png;base64,${(await (await fetch(`http://127.0.0.1:${port}/${session}/screenshot`)).json()).value}`,
    press(value: string) {
      const actions = ['keyDown', 'keyUp'].map((type) => ({ type, value }));
      return post(`${session}/actions`, { actions: [{ type: 'key', id: 'keys', actions }] });
    },
  };
}

test('the element, an exported page and view work in WebKit', { timeout: 180_000 }, async (context) => {
  needs(context, 'WebKitWebDriver', 'Xvfb');
  const files = { 'match.reel': writeReplay(match), 'drawn.reel': await turnedImagesReplay() };
  const { dir, path, run, start } = workspace(files);
  const { open, evaluate, press, screenshot } = await launchWebKit(dir);

  for (const [file, turn] of [
    ['drawn.reel', '0'],
    ['match.reel', '30'],
  ]) {
    await open(
      await embed(`<botreel-player src="${file}" turn="${turn}" theme="dark"></botreel-player>`, files),
    );
    const shown = await decode(
      await evaluate(`player.shadowRoot.querySelector('[part=board]').toDataURL()`),
      'black',
    );
    const size = ['--width', `${shown.width}`, '--height', `${shown.height}`];
    await run('export', file, '--turn', turn, ...size, '--out', `${turn}.png`);
    expect(distance(shown, await decode(path(`${turn}.png`), 'black')).mean, file).toBeLessThan(3);
  }
  await evaluate('player.focus()');
  await press(ARROW_RIGHT);
  await expect.poll(() => evaluate('player.turn')).toBe(31);

  await run('export', 'match.reel', '--turns', '10-14', '--speed', '16', '--out', 'a.html');
  await open(pathToFileURL(path('a.html')).href);
  await expect.poll(() => evaluate('player.turn')).toBe(14);

  await open(`${await addressOf(start('view', 'match.reel', '--no-open'))}#turn=12`);
  await expect.poll(() => evaluate('[player.turn, player.error]')).toEqual([12, null]);
  await expect
    .poll(() => evaluate(`player.shadowRoot.querySelector('[part=debugger]')?.offsetHeight`))
    .toBeGreaterThan(100);

  await evaluate(`document.querySelector('header [aria-pressed]').click()`);
  await expect.poll(() => evaluate(`player.shadowRoot.querySelector('[part=debugger]') === null`)).toBe(true);
  const avatarBlue = async () => {
    const box = await evaluate(`player.shadowRoot.querySelector('.avatar').getBoundingClientRect().toJSON()`);
    const { data, width } = await decode(await screenshot(), 'black');
    const row = Math.round(box.y + box.height / 2) * width;
    const pixels = data.subarray(4 * (row + Math.round(box.left)), 4 * (row + Math.round(box.right)));
    return Math.max(...pixels.filter((_, index) => index % 4 === 2));
  };
  await expect.poll(avatarBlue).toBeGreaterThan(200);
});
