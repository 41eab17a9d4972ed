import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Caption } from '../../formats/replay/model.ts';
import { FORCE, lazily, wholeNumber } from './flags.ts';

function decimal(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number, such as 2 or 0.5.');
}

function byteCount(text: string): number {
  const [, count, prefix = '', binary] = /^(\d+(?:\.\d+)?) ?(?:([kmg])(i)?)?b?$/i.exec(text) ?? [];
  const bytes = Math.floor(Number(count) * (binary ? 1024 : 1000) ** ' kmg'.indexOf(prefix.toLowerCase()));
  if (bytes >= 1000) return bytes;
  throw new InvalidArgumentError('Give a size with its unit, such as 5MB or 800kB.');
}

function addCaption(text: string, earlier: Caption[] = []): Caption[] {
  const [, from, to = from, title] = /^(\d{1,9})(?:[-–](\d{1,9}))?=(.+)$/s.exec(text) ?? [];
  if (title) return [...earlier, { from: Number(from), to: Number(to), title }];
  throw new InvalidArgumentError('Give turns and a text, such as "10-14=The trap closes".');
}

const ASSETS = "the folder of a drawn replay's images, or a CodinGame game's checkout";

/** The commands that read a replay. */
export function addReplayCommands(program: Command): void {
  program
    .command('view')
    .description('watch and debug replays in the browser')
    .argument('<paths...>', 'a replay, two to compare, a folder of them, or - for standard input')
    .option('--assets <dir>', ASSETS)
    .option('--port <number>', 'the port to listen on (default: any free one)', wholeNumber(0, 65_535))
    .option('--notes <file>', "open the editor on one replay's notes, and save them there")
    .option('--no-open', 'only print the address')
    .action(lazily(() => import('../commands/view.ts'), 'view'));

  program
    .command('inspect')
    .description("show a replay's result, one of its turns, or a bot's input")
    .argument('<file>', 'a replay')
    .option(
      '--turn <n>',
      'show this turn: its board, commands and events (0 is the starting board)',
      wholeNumber(0),
    )
    .option('--input', 'print all that the bot had read when it answered that turn')
    .option('--player <n>', 'whose input, counted from 0', wholeNumber(0))
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/inspect.ts'), 'inspect'));

  program
    .command('verify')
    .description('play the recorded commands again, and compare every event')
    .argument('<files...>', 'replays')
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/verify.ts'), 'verify'));

  program
    .command('find')
    .description('list the turns with an event or a mistake of some kind')
    .usage('[options] <paths...> <kind>')
    .argument(
      '<paths-and-kind...>',
      'replays or folders of them, and then a type of event, a kind of mistake, or "mistake" for all of those',
    )
    .option('--player <n>', "only this player's, counted from 0", wholeNumber(0))
    .addOption(new Option('--bot <name>', "only this bot's, whatever its seat").conflicts('player'))
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/find.ts'), 'find'));

  program
    .command('diff')
    .description('find the first turn where two replays part')
    .argument('<a>', 'a replay')
    .argument('<b>', 'another')
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/diff.ts'), 'diff'));

  program
    .command('highlights')
    .description('list the moments that a spectator would pick')
    .argument('<file>', 'a replay')
    .option('--top <n>', 'how many at most (default: 5)', wholeNumber(1))
    .option('--json', 'print JSON')
    .action(lazily(() => import('../commands/highlights.ts'), 'highlights'));

  program
    .command('export')
    .description('make a picture, GIF, video, web page, clip or JSON lines of a replay')
    .argument('<file>', 'a replay')
    .requiredOption('--out <file>', 'ends in .png, .gif, .mp4, .webm, .html, .reel or .jsonl')
    .option('--turns <a-b>', 'only these turns, both included, or a list such as 20-22,84-86')
    .option('--highlights <n>', 'only the best moments', wholeNumber(1))
    .option('--turn <n>', 'the position that a PNG shows, such as 12 or 11.5 (default: the end)', decimal)
    .option('--width <px>', 'of the file (default: 720 for a GIF, otherwise 1080)', wholeNumber(1))
    .option('--height <px>', 'of the file (default: what the board needs)', wholeNumber(1))
    .addOption(new Option('--theme <theme>', 'the colours').choices(['dark', 'light']))
    .option('--speed <factor>', 'from 0.25 to 16 (default: 1)', decimal)
    .option('--fps <n>', 'frames a second (default: 15 for a GIF, 30 for a video)', wholeNumber(1))
    .option('--title <text>', "in place of the replay's title")
    .option('--caption <a-b=text>', 'a caption for these turns; may be repeated', addCaption)
    .option('--notes <file>', 'a text file of notes on the match')
    .option('--camera <words>', 'what to show where no note says: "unit ID" or "X Y WIDTH HEIGHT"')
    .option('--ids', "write each unit's id on it")
    .option('--coordinates', 'number the rows and columns')
    .option('--max-size <size>', 'make a GIF or video fit a limit, such as 5MB', byteCount)
    .option(
      '--jobs <n>',
      'the most threads that draw a GIF or video (default: one for each core)',
      wholeNumber(1),
    )
    .option('--scoreboard', 'add names, figures and the caption to a PNG')
    .option('--no-scoreboard', 'only the board: no names, figures, texts or cards')
    .option('--annex', 'keep stderr, debug messages, timings and local paths in html, reel and jsonl files')
    .option('--debug', "open an html file in the debugger, with the match's review")
    .option('--with-bots', "put a --game's built-in bots into an html file")
    .option(...FORCE)
    .action(lazily(() => import('../commands/export.ts'), 'exportFile'));

  program
    .command('import')
    .description('turn JSON lines or a CodinGame replay into a .reel file')
    .argument('<file>', "JSON lines, or CodinGame's demo, local run or download; - is standard input")
    .option('--assets <dir>', ASSETS)
    .requiredOption('--out <file>', 'where to save it')
    .option('--json', 'print the result as JSON')
    .option(...FORCE)
    .action(lazily(() => import('../commands/import.ts'), 'importFile'));
}
