import axe from 'axe-core';
import type { Page } from 'playwright-core';
import type { Replay } from '../../../formats/replay/model.ts';
import { writeReplay } from '../../../formats/replay/write.ts';
import type { BotreelPlayer } from '../../../viewer/player/element.ts';
import { placeAt } from '../../../viewer/player/place.ts';
import { addressOf } from '../../support/browser.ts';
import { workspace } from '../../support/cli.ts';

export const WITH_CLIPBOARD = {
  permissions: ['clipboard-read', 'clipboard-write'],
  viewport: { width: 1280, height: 760 },
};
/** For `expect.poll`, on a loaded machine. */
export const PATIENTLY = { timeout: 20_000 };

/** Starts `view` on these replays, by their file names. */
export async function viewing(replays: Record<string, Replay>) {
  const folder = workspace(
    Object.fromEntries(Object.entries(replays).map(([name, replay]) => [name, writeReplay(replay)])),
  );
  return { ...folder, url: await addressOf(folder.start('view', ...Object.keys(replays), '--no-open')) };
}

export async function debuggerOn(page: Page) {
  const player = page.locator('botreel-player');
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  await page.getByRole('tablist').waitFor();
  return {
    player,
    button,
    panel: page.getByRole('tabpanel'),
    group: (name: string) => page.getByRole('group', { name, exact: true }),
    open: (name: string) => page.getByRole('tab', { name }).click(),
    async place() {
      const { turn, phases, unit } = await player.evaluate(({ turn, selected, state }: BotreelPlayer) => ({
        turn,
        phases: state.recording.game.phases,
        unit: selected ?? undefined,
      }));
      return { ...placeAt(turn, phases), unit };
    },
    digest: () => player.evaluate(({ state }: BotreelPlayer) => state.recording.result.digest),
    /** Presses a button, and gives what it put on the clipboard. */
    async copied(name: string) {
      await page.evaluate(() => navigator.clipboard.writeText(''));
      await button(name).click();
      for (;;) {
        const text = await page.evaluate(() => navigator.clipboard.readText());
        if (text) return text.replaceAll('\r\n', '\n');
      }
    },
  };
}

export async function violationsOn(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join()}`);
}
