import { expect, test } from 'vitest';
import { runCli, workspace } from '../support/cli.ts';
import { BOMBS } from './bombs.ts';

test.each(Object.keys(BOMBS))('%s is refused under a 256 MB heap', async (name) => {
  const [make, message] = BOMBS[name];
  const { dir } = workspace({ 'bomb.reel': make() });
  const { code, stderr } = await runCli(['inspect', 'bomb.reel'], {
    cwd: dir,
    env: { NODE_OPTIONS: '--max-old-space-size=256' },
  });
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});
