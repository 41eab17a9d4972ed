import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lockFolder } from '../../engine/node/lock.ts';
import { workspace } from '../support/cli.ts';

test.runIf(process.platform === 'linux')(
  'a killed run holds no lock, even if nobody collects it',
  async () => {
    const parent = spawn('sh', ['-c', 'sleep 30 & echo $!; exec sleep 30']);
    onTestFinished(() => void parent.kill());
    const pid = Number((await once(parent.stdout, 'data'))[0]);
    const { dir } = workspace({ 'arena.lock': String(pid) });
    expect(() => lockFolder(dir)).toThrow('Another arena is running');
    process.kill(pid, 'SIGKILL');
    await vi.waitFor(() => lockFolder(dir)());
  },
);
