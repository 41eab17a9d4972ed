import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { root } from './reference.ts';

export const cliPath = join(root, 'dist/node/cli.js');

interface RunOptions {
  cwd?: string;
  input?: string;
  env?: Record<string, string>;
}

/** Node reads extra certificates at every start, which slows the tests and flatters a benchmark's ratio. No command needs them. */
export function quickStartEnv() {
  return { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
}

/** Starts the built command. `done` resolves when it has exited. */
export function startCli(args: string[], { cwd = root, input = '', env }: RunOptions = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], { cwd, env: { ...quickStartEnv(), ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (code) => resolve({ code, ...output })),
  );
  return { child, output, done };
}

export function runCli(args: string[], options?: RunOptions) {
  return startCli(args, options).done;
}

/** A folder with these files that lasts for one test, and ways to run the command in it. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'botreel-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const path = (name: string) => join(dir, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (...args: string[]) => runCli(args, { cwd: dir });
  // The drafts of a test's `view` go with its folder.
  const env = { XDG_STATE_HOME: path('.state') };
  const start = (...args: string[]) => {
    const started = startCli(args, { cwd: dir, env });
    onTestFinished(() => void started.child.kill());
    return started;
  };
  const json = async (...args: string[]) => {
    const { code, stdout, stderr } = await run(...args, '--json');
    if (code !== 0) throw new Error(`botreel ${args.join(' ')} exited with ${code}:\n${stderr}`);
    return JSON.parse(stdout);
  };
  return { dir, path, write, run, start, json };
}
