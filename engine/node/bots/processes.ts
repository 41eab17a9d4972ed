import spawn from 'cross-spawn';
import { type ChildProcess, type SpawnOptions, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import type { Duplex, Readable, Writable } from 'node:stream';
import { isMainThread } from 'node:worker_threads';
import which from 'which';
import { InputError, messageOf } from '../../../formats/errors.ts';
import { inBytes } from '../../../formats/limits.ts';
import { quote } from '../../../formats/text.ts';
import { errorCode, FEWER_OPEN_FILES } from '../files.ts';
import {
  BOT_MEMORY,
  bubblewrapCall,
  childrenOf,
  type Command,
  measureUsage,
  PIPES,
  type Sandbox,
  systemCallFilter,
} from './sandbox.ts';

const isWindows = process.platform === 'win32';

const TASKKILL_MS = 5000;
const MOST_PROCESSES = 128;
const USAGE_CHECK_MS = 50;

/** This machine cannot play a bot as it was loaded. That is no fault of the bot's play, and another machine may. */
export class UnavailableBotError extends InputError {}

const START_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such program, or the interpreter on its first line is missing',
  EACCES: 'it is not executable (try chmod +x)',
  EMFILE: FEWER_OPEN_FILES,
  EAGAIN: 'the system allows too few processes. Use fewer --jobs, or raise the limit with ulimit -u',
};

/** Every process that descends from a bot or a compiler inherits this variable, and nothing else that we start does. */
const MARK = `BOTREEL_BOT_OF_${process.pid}`;
/** Copied once, because reading the real environment is slow enough to show in an arena. */
const environment = { ...process.env, [MARK]: '1' };

const PLACES = 4096;
/** The first cell of a registry tells whether it is closed. Each of the others is free, starting, or a process id. */
const CLOSED = 0;
const FREE = 0;
const STARTING = -1;
const LONGEST_START_MS = 2000;

/** The bots that are running. It is in shared memory, so that one thread can stop those of others at any moment. */
export class ProcessRegistry {
  constructor(readonly cells = new Int32Array(new SharedArrayBuffer(4 * PLACES))) {}

  /** Notes the process that `start` makes. A closed registry starts none. */
  enter<T extends { pid?: number }>(start: () => T): T {
    const { cells } = this;
    let place = 1;
    while (Atomics.compareExchange(cells, place, FREE, STARTING) !== FREE) place++;
    let started: T | undefined;
    try {
      if (Atomics.load(cells, CLOSED)) throw new Error('the run is ending');
      return (started = start());
    } finally {
      Atomics.store(cells, place, started?.pid ?? FREE);
      Atomics.notify(cells, place);
    }
  }

  /** Tells whether the process was in the registry. */
  remove(pid: number): boolean {
    const place = this.cells.indexOf(pid, 1);
    return place > 0 && Atomics.compareExchange(this.cells, place, pid, FREE) === pid;
  }

  /** Gives the processes that are left, with those that other threads are starting just now. */
  close(): number[] {
    const { cells } = this;
    Atomics.store(cells, CLOSED, 1);
    const left: number[] = [];
    for (let place = 1; place < PLACES; place++) {
      Atomics.wait(cells, place, STARTING, LONGEST_START_MS);
      const pid = Atomics.exchange(cells, place, FREE);
      if (pid > 0) left.push(pid);
    }
    return left;
  }
}

const registries = new Set<ProcessRegistry>();
/** Where this thread notes the bots that it starts. */
let ownRegistry: ProcessRegistry | undefined;

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It is gone already.
  }
}

function killGroup(pid: number): void {
  if (!isWindows) return kill(-pid);
  const { status } = spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], {
    stdio: 'ignore',
    timeout: TASKKILL_MS,
  });
  if (status !== 0) kill(pid);
}

function isMarked(pid: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'latin1').includes(`${MARK}=`);
  } catch {
    return false;
  }
}

/** Finds the children that left their bot's process group, which only Linux lets us do. */
function killStrays(): void {
  if (process.platform !== 'linux') return;
  for (const pid of readdirSync('/proc')) {
    if (/^\d+$/.test(pid) && isMarked(pid)) kill(Number(pid));
  }
}

function killAll(): void {
  registries.forEach(closeRegistry);
  if (isMainThread) killStrays();
}

/** No bot in this registry outlives us, even if a thread started it, whose 'exit' listeners never run. */
export function openRegistry(): ProcessRegistry {
  if (!process.listeners('exit').includes(killAll)) process.prependListener('exit', killAll);
  const registry = new ProcessRegistry();
  registries.add(registry);
  return registry;
}

export function closeRegistry(registry: ProcessRegistry): void {
  registry.close().forEach(killGroup);
  registries.delete(registry);
}

/** Makes this thread note its bots in a registry that another one has opened. */
export function joinRegistry(cells: ProcessRegistry['cells']): void {
  ownRegistry ??= new ProcessRegistry(cells);
}

/** A program that was started, in a sandbox or not. */
export interface Running {
  /** It exits when the program does. */
  child: ChildProcess;
  /** The program's own. */
  pid: number;
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** It has exited, and its output has ended. */
  closed: Promise<unknown>;
  /** How it ended, to follow the word "it". Nothing while it runs. */
  ending(): string | undefined;
}

/** No shell reads the arguments: where Windows needs one, as for a .cmd file, they are escaped. */
async function spawnGroup(
  program: string,
  args: readonly string[],
  options: SpawnOptions,
): Promise<ChildProcess> {
  ownRegistry ??= openRegistry();
  try {
    const child = ownRegistry.enter(() =>
      spawn(program, args, { ...options, detached: !isWindows, windowsHide: true }),
    );
    await once(child, 'spawn');
    return child;
  } catch (error) {
    throw startError(program, errorCode(error), messageOf(error));
  }
}

export function startError(program: string, code = '', otherCause = code): InputError {
  return new UnavailableBotError(
    `Cannot start ${quote(program, 200)}: ${START_FAILURES[code] ?? otherCause}.`,
  );
}

function describeEnding(code: number | null, signal: string | null | undefined): string | undefined {
  if (signal) return `was killed by ${signal}`;
  return code === null ? undefined : `exited with code ${code}`;
}

function noSandbox(cause: string, remedy: string): InputError {
  return new UnavailableBotError(
    `Cannot run the bots in a sandbox: ${cause}\n${remedy} If you trust all of the bots with your files, add --no-sandbox.`,
  );
}

let bubblewrap: string | null | undefined;

async function startInSandbox(command: Command, sandbox: Sandbox): Promise<Running> {
  const filter = process.platform === 'linux' ? systemCallFilter() : undefined;
  if (!filter)
    throw noSandbox(
      'it needs Linux on x64 or arm64.',
      'Run botreel in a Linux virtual machine, such as WSL 2 on Windows.',
    );
  bubblewrap ??= which.sync('bwrap', { nothrow: true });
  if (!bubblewrap)
    throw noSandbox('bubblewrap is not installed.', 'Install it, for example with "apt install bubblewrap".');

  const { args, env } = bubblewrapCall(sandbox, command);
  const child = await spawnGroup(bubblewrap, args, { env, stdio: Array<'pipe'>(6).fill('pipe') });
  const closed = new Promise((resolve) => child.on('close', resolve));
  const pipe = (number: number): Duplex => child.stdio[number] as Duplex;
  const complaint: Buffer[] = [];
  const listen = (chunk: Buffer): number => complaint.push(chunk);
  pipe(2).on('data', listen);
  for (const number of [0, PIPES.stdin, PIPES.filter]) pipe(number).on('error', () => {});
  pipe(PIPES.filter).end(filter);
  const stands = await new Promise((resolve) => pipe(1).once('data', resolve).once('end', resolve));
  if (!stands) {
    await closed;
    killTree(child);
    throw noSandbox(
      Buffer.concat(complaint).toString().trim(),
      'It needs bubblewrap 0.8 or later, and a system or container that lets bwrap create user namespaces.',
    );
  }

  const { memoryBytes = BOT_MEMORY } = command;
  let excess: string | undefined;
  const guard = setInterval(() => {
    const { bytes, processes } = measureUsage(child.pid!, MOST_PROCESSES);
    if (bytes > memoryBytes) excess = `${inBytes(memoryBytes)} of memory`;
    if (processes > MOST_PROCESSES) excess = `${MOST_PROCESSES} processes`;
    if (excess) killTree(child);
  }, USAGE_CHECK_MS).unref();
  child.on('exit', () => clearInterval(guard));

  // Bubblewrap's child is the sandbox's init, whose first child is the program.
  const [pid = child.pid!] = childrenOf(child.pid!).flatMap(childrenOf);
  pipe(2).off('data', listen);
  pipe(1).destroy();
  pipe(0).end('\n', () => pipe(0).destroy());
  const ending = (): string | undefined => {
    if (excess) return `was stopped for using more than ${excess}`;
    // As a shell does, bubblewrap gives 128 and the number of the signal.
    const signal = Object.entries(constants.signals).find(([, number]) => 128 + number === child.exitCode);
    return describeEnding(child.exitCode, child.signalCode ?? signal?.[0]);
  };
  return {
    child,
    pid,
    stdin: pipe(PIPES.stdin),
    stdout: pipe(PIPES.stdout),
    stderr: pipe(2),
    closed,
    ending,
  };
}

/** Starts a program in a process group of its own, and sees to it that it does not outlive us. */
export async function startProgram(command: Command, sandbox?: Sandbox): Promise<Running> {
  if (sandbox) return startInSandbox(command, sandbox);
  const [program = '', ...args] = command.argv;
  const child = await spawnGroup(program, args, { cwd: command.cwd, env: environment });
  const closed = new Promise((resolve) => child.on('close', resolve));
  const stdin = child.stdin!;
  // Node would close it when the program exits, before we can ask whether all of it was read.
  child.stdin = null;
  const ending = (): string | undefined => describeEnding(child.exitCode, child.signalCode);
  return { child, pid: child.pid!, stdin, stdout: child.stdout!, stderr: child.stderr!, closed, ending };
}

/** Kills outright: a bot has nothing to save, and may ignore a polite request. */
export function killTree({ pid }: ChildProcess): void {
  if (pid !== undefined && ownRegistry?.remove(pid)) killGroup(pid);
}
