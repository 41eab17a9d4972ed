/** botreel's end of the line between another referee and one bot. */

import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { Transform } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { InputError } from '../../../formats/errors.ts';
import { inBytes, LIMITS } from '../../../formats/limits.ts';
import { countLines, type Piece, type Transcript } from '../../contest/transcript.ts';
import type { Failure } from '../../match/bot.ts';
import { ErrorLog } from '../../match/error-log.ts';
import { killTree, type Running } from '../bots/processes.ts';
import { builtFile } from '../files.ts';

/** In a fork, what a seat says before its bot does. */
export interface Opening {
  /** The recorded turns. Each answer is given when its input begins to come. */
  turns: { turn: number; input: string; output?: string }[];
  /** They take the place of the bot's next lines. */
  lines: string[];
  /** If the seat went out on the last of those turns. Its bot then never speaks. */
  failure?: Failure;
}

export interface RelayListener {
  /** The referee is alive. */
  onInput(): void;
  /** The match cannot go on. */
  onError(error: unknown): void;
}

function notRepeated(turn: number): InputError {
  return new InputError(
    `The match does not repeat: on turn ${turn} the referee did not send the input that the replay has. A fork needs the same referee and league, and one whose matches follow from the seed.`,
  );
}

/** Drops the first lines, tells when it has, and replaces the next ones. */
function editLines(dropped: number, replacements: readonly string[], onDropped: () => void): Transform {
  const edits = [...Array<string>(dropped).fill(''), ...replacements.map((line) => `${line}\n`)];
  return new Transform({
    transform(chunk: Buffer, _, done) {
      let rest = chunk;
      while (edits.length > 0) {
        const end = rest.indexOf('\n');
        if (end < 0) return done();
        this.push(edits.shift());
        rest = rest.subarray(end + 1);
        if (edits.length === replacements.length) onDropped();
      }
      done(null, rest);
    },
  });
}

export class Relay {
  /** The bot has answered the input of the opening, or has ended. */
  readonly caughtUp: Promise<unknown>;
  private readonly pieces: Piece[] = [];
  private readonly decoders = { input: new StringDecoder(), output: new StringDecoder() };
  private readonly log = new ErrorLog();
  private readonly server = createServer({ allowHalfOpen: true });
  private readonly output: Transform;
  /** What is left of the opening. */
  private readonly due: { turn: number; input: Buffer; output?: string }[];
  private readonly failure: Failure | undefined;
  private socket: Socket | undefined;
  private inputBytes = 0;

  constructor(
    private readonly bot: Running,
    { turns, lines, failure }: Opening = { turns: [], lines: [] },
  ) {
    const answered = turns.reduce((sum, { output }) => sum + countLines(output), 0);
    let onCaughtUp!: () => void;
    this.caughtUp = Promise.race([bot.closed, new Promise<void>((resolve) => (onCaughtUp = resolve))]);
    if (answered === 0 || failure) onCaughtUp();
    this.failure = failure;
    this.due = turns.map((turn) => ({ ...turn, input: Buffer.from(turn.input) }));
    this.output = bot.stdout.pipe(editLines(answered, lines, onCaughtUp));
    bot.stderr.setEncoding('utf8').on('data', (text: string) => this.log.push(text));
    bot.stdin.on('error', () => {}).write(turns.map(({ input }) => input).join(''));
  }

  /** Gives the command for the referee to start. No word of it has a space, since referees know no quoting. */
  async listen(path: string, { onInput, onError }: RelayListener): Promise<string> {
    if (this.due.length > 0) this.log.take();
    this.server.once('connection', (socket) => {
      this.socket = socket.on('error', () => {});
      if (this.due.length === 0) this.connectBot(socket);
      socket.on('data', (chunk: Buffer) => {
        try {
          this.receive(socket, chunk);
          onInput();
        } catch (error) {
          onError(error);
        }
      });
    });
    await once(this.server.listen(path), 'listening');
    const node = /\s/.test(process.execPath) ? 'node' : process.execPath;
    return `${node} --import=${builtFile('relay.entry.js').href} --eval=0 ${encodeURIComponent(path)}`;
  }

  /** Once the referee has ended. */
  transcript(): Transcript {
    if (this.due[0]) throw notRepeated(this.due[0].turn);
    this.noteLog();
    const { pieces, failure } = this;
    return { pieces, failure, ending: this.bot.ending(), lastWords: this.log.lastWords() };
  }

  async close(): Promise<void> {
    const { child, stdin, stdout, stderr, closed } = this.bot;
    this.server.close();
    killTree(child);
    for (const stream of [this.socket, stdin, stdout, stderr]) stream?.destroy();
    await closed;
  }

  private receive(socket: Socket, chunk: Buffer): void {
    if ((this.inputBytes += chunk.length) > LIMITS.fileBytes)
      throw new InputError(`The referee sent a bot more than the limit of ${inBytes(LIMITS.fileBytes)}.`);
    let rest = chunk;
    while (this.due[0] && rest.length > 0) rest = this.playOpening(socket, rest);
    if (rest.length === 0) return;
    this.bot.stdin.write(rest);
    this.noteLog();
    this.note('input', rest);
  }

  /** Takes the input of one recorded turn, or a part of it, and gives what is left of the chunk. */
  private playOpening(socket: Socket, chunk: Buffer): Buffer {
    const due = this.due[0]!;
    const part = chunk.subarray(0, due.input.length);
    if (!part.equals(due.input.subarray(0, part.length))) throw notRepeated(due.turn);
    this.note('input', part);
    if (due.output !== undefined) {
      socket.write(`${due.output}\n`);
      this.note('output', Buffer.from(`${due.output}\n`));
    }
    this.due[0] = { turn: due.turn, input: due.input.subarray(part.length) };
    if (this.due[0].input.length === 0) this.due.shift();
    if (this.due.length === 0) this.connectBot(socket);
    return chunk.subarray(part.length);
  }

  private connectBot(socket: Socket): void {
    if (this.failure) return void socket.end();
    this.output.pipe(socket);
    this.output.on('data', (chunk: Buffer) => this.note('output', chunk));
  }

  private note(stream: 'input' | 'output', bytes: Buffer): void {
    this.pieces.push({ stream, text: this.decoders[stream].write(bytes), ms: performance.now() });
  }

  private noteLog(): void {
    const text = this.log.take();
    if (text) this.pieces.push({ stream: 'stderr', text, ms: performance.now() });
  }
}
