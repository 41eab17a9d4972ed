import { spawnSync } from 'node:child_process';
import { quickStartEnv } from '../support/cli.ts';

/** Runs Node to its end, and gives the seconds that it took and what it printed. */
export function timeNode(args: string[], cwd?: string) {
  const env = quickStartEnv();
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`node ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout, stderr };
}

/** The median of each measurement. They take turns, so that a slow spell of the machine hits them all. */
export function medians(rounds: number, ...measurements: (() => number)[]) {
  const results = Array.from({ length: rounds }, () => measurements.map((measure) => measure()));
  return measurements.map(
    (_, index) => results.map((round) => round[index]).sort((a, b) => a - b)[rounds >> 1],
  );
}

export function report(what: string, unit: string, figure: number, baseline: number) {
  const spell = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  console.log(`${what}: ${spell(figure)}, baseline ${spell(baseline)}: ${(figure / baseline).toFixed(2)}×`);
}
