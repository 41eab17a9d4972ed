import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { clash } from '../../engine/games/clash/game.ts';
import type { Bot } from '../../engine/match/bot.ts';
import { type MatchOptions, playMatch } from '../../engine/match/play.ts';
import { writeReplay } from '../../formats/replay/write.ts';
import type { BotreelPlayer } from '../../viewer/player/element.ts';
import { serveSite } from '../support/browser.ts';
import { root } from '../support/reference.ts';

export function play(options: Partial<MatchOptions> = {}) {
  return playMatch({ game: clash, bots: ['hunter', 'author'], seed: 7, timings: false, ...options }).finish();
}

/** A bot that gives `line(turn, index)` for each of its robots. */
export function scripted(name: string, line: (turn: number, index: number) => string): Bot {
  return {
    name,
    start: () => ({
      ask: ({ turn, lineCount }) => ({
        lines: Array.from({ length: lineCount }, (_, index) => line(turn, index)),
      }),
    }),
  };
}

/** Every kind of event in one turn: a move across the edge, a swap, a guarded hit, a kill, a miss and a blast. */
export const BUSY_STAGE = `
A:w . . A:g B:h . .
. . . . . A:m .
A:s B:t . . . . .
. . . B4:v A:x . .
A:p B2:q . B3:y B:z . .
turn: w MOVE LEFT; h ATTACK LEFT; m MOVE DOWN; s MOVE RIGHT; t MOVE LEFT; x SELFDESTRUCTION; p ATTACK RIGHT; v ATTACK UP
turn: w MOVE UP; m SELFDESTRUCTION
`;

export const match = await play();

/** A page with this body and the player's script, under the strictest common policy. It has `match.reel`. */
export function embed(body: string, files: Record<string, string | Uint8Array> = {}) {
  const page = `<!doctype html><html lang="en"><title>Test</title>
    <script type="module" src="botreel-player.js"></script><main><h1>Test</h1>${body}</main>`;
  return serveSite(
    { 'index.html': page, 'match.reel': writeReplay(match), ...files },
    { headers: { 'Content-Security-Policy': "default-src 'self'" } },
  );
}

export function playerOn(page: Page, selector = 'botreel-player') {
  const element = page.locator(selector).first();
  const board = element.locator('[part=board]');
  return {
    element,
    board,
    /** Runs in the page, once the player is ready. */
    async run<Argument, Result>(
      act: (player: BotreelPlayer, argument: Argument) => Result,
      argument?: Argument,
    ) {
      await element.evaluate((player: BotreelPlayer) => player.ready);
      return element.evaluate(act, argument);
    },
    turn: () => element.evaluate((player: BotreelPlayer) => player.turn),
    pixels: () =>
      board.evaluate(async (canvas: HTMLCanvasElement) => {
        const hash = await crypto.subtle.digest('SHA-1', new TextEncoder().encode(canvas.toDataURL()));
        return new Uint8Array(hash).join();
      }),
    /** What is painted over the board. */
    shapes: (kind: string) =>
      element.evaluate(
        ({ screen }: BotreelPlayer, kind) => screen?.shapes.filter((shape) => shape.kind === kind) ?? [],
        kind,
      ),
    part: (name: string) => element.locator(`[part~=${name}]`),
    button: (name: string) => element.getByRole('button', { name, exact: true }),
  };
}

/** In the page: plays until the end. */
export function playToEnd(player: BotreelPlayer) {
  return new Promise((resolve) => {
    player.addEventListener('ended', () => resolve(player.turn), { once: true });
    player.play();
  });
}

/** The paths that a page asks for from now on. */
export function requestsOf(page: Page) {
  const paths: string[] = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname.slice(1)));
  return paths;
}

/** The gzipped size of the built scripts among these requests. */
export function scriptBytes(requests: string[]) {
  return requests
    .filter((path) => path.endsWith('.js'))
    .reduce((sum, path) => sum + gzipSync(readFileSync(join(root, 'dist', path))).length, 0);
}
