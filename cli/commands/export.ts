import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Caption } from '../../formats/replay/model.ts';
import type { ExportFlags } from '../support/export.ts';
import { gameFileOf, wholeNumber } from '../support/options.ts';

function decimal(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number, such as 2 or 0.5.');
}

function addCaption(text: string, earlier: Caption[] = []): Caption[] {
  const [, from, to = from, title] = /^(\d{1,9})(?:[-–](\d{1,9}))?=(.+)$/s.exec(text) ?? [];
  if (title) return [...earlier, { from: Number(from), to: Number(to), title }];
  throw new InvalidArgumentError('Give turns and a text, such as "10-14=The trap closes".');
}

export function register(program: Command): void {
  program
    .command('export')
    .description('make a picture, GIF, video, web page, clip or JSON lines of a replay')
    .argument('<file>', 'a replay')
    .requiredOption('--out <file>', 'ends in .png, .gif, .mp4, .webm, .html, .reel or .jsonl')
    .option('--turns <a-b>', 'only these turns, both included')
    .option('--highlights <n>', 'only the best moments', wholeNumber(1))
    .option('--turn <n>', 'the position that a PNG shows, such as 12 or 11.5 (default: the end)', decimal)
    .option('--width <px>', 'of the file (default: 720 for a GIF, otherwise 1080)', wholeNumber(1))
    .option('--height <px>', 'of the file (default: what the board needs)', wholeNumber(1))
    .addOption(new Option('--theme <theme>', 'the colours').choices(['dark', 'light']))
    .option('--speed <factor>', 'from 0.25 to 16 (default: 1)', decimal)
    .option('--fps <n>', 'frames a second (default: 15 for a GIF, 30 for a video)', wholeNumber(1))
    .option('--title <text>', "in place of the replay's title")
    .option('--caption <a-b=text>', 'a caption for these turns; may be repeated', addCaption)
    .option('--scoreboard', 'add names, figures and the caption to a PNG')
    .option('--no-scoreboard', 'only the board: no names, figures, captions or end card')
    .option('--annex', 'keep stderr, debug messages, timings and local paths in html and reel files')
    .action(async (path: string, flags: ExportFlags, command: Command) => {
      const { exportFile } = await import('../support/export.ts');
      await exportFile(path, flags, gameFileOf(command));
    });
}
