import { basename, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import which from 'which';
import { InputError } from '../../../formats/errors.ts';
import { MIB } from '../../../formats/limits.ts';
import type { Build } from './build-cache.ts';
import { killTree, startProgram } from './processes.ts';
import type { Command, Sandbox } from './sandbox.ts';
import { compileError } from './sources.ts';

const COMPILE_LIMIT_S = 300;
const COMPILE_MEMORY = 2048 * MIB;
const MOST_OUTPUT = 128 * MIB;

export const EXECUTABLE = process.platform === 'win32' ? 'bot.exe' : 'bot';

/** What was made of a source file. */
export interface Product {
  /** The sources that it was made from. */
  files: string[];
  /** Of their content. */
  fingerprint: string;
  /** Absent if it runs from its sources. */
  build?: Build;
}

/** A bot that is ready to start. */
export interface Program extends Product {
  command: Command;
}

/** The first of these programs that is installed, for the bot at `path`. */
export function findTool(path: string, programs: readonly string[]): string {
  const found = programs.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found) return resolve(found);
  throw new InputError(
    `${path} needs ${programs.join(' or ')}, which is not on the PATH. Install it and try again.`,
  );
}

async function readOutput(stream: Readable): Promise<string> {
  let text = '';
  for await (const chunk of stream.setEncoding('utf8'))
    if (text.length < MOST_OUTPUT) text += chunk as string;
  return text;
}

/** Runs a tool to its end. It gives `problem`, what the tool said, if it failed. */
export async function tryTool(
  command: Command,
  sandbox?: Sandbox,
): Promise<{ stdout: string; problem?: string }> {
  const running = await startProgram({ ...command, memoryBytes: COMPILE_MEMORY }, sandbox);
  const { child } = running;
  const tool = basename(command.argv[0]!);
  let lateness = '';
  const timer = setTimeout(() => {
    lateness = `${tool} took more than ${COMPILE_LIMIT_S} s.`;
    killTree(child);
  }, COMPILE_LIMIT_S * 1000);
  running.stdin.destroy();
  const [stdout, stderr] = await Promise.all([
    readOutput(running.stdout),
    readOutput(running.stderr),
    running.closed,
  ]);
  clearTimeout(timer);
  killTree(child);
  if (child.exitCode === 0) return { stdout };
  return { stdout, problem: lateness || stderr || `${tool} ${running.ending()}.` };
}

/** Runs a tool on the bot at `path`, and gives its stdout. */
export async function runTool(path: string, command: Command, sandbox?: Sandbox): Promise<string> {
  const { stdout, problem } = await tryTool(command, sandbox);
  if (problem) throw compileError(path, problem);
  return stdout;
}

const answers = new Map<string, string>();

/**
 * Asks a tool where it is installed. What is on the PATH may be a version manager's shim, which is slow and does not
 * work in a sandbox. The question must involve no file of the bot's, since it is asked outside.
 */
export async function askTool(path: string, argv: readonly string[]): Promise<string> {
  const key = argv.join('\0');
  if (!answers.has(key)) answers.set(key, (await runTool(path, { argv })).trim());
  return answers.get(key)!;
}

/** Throws if this system cannot make a sandbox, which must not be taken for the fault of a bot. */
export async function checkSandbox(): Promise<void> {
  await tryTool({ argv: ['true'] }, { own: [], hidden: [] });
}
