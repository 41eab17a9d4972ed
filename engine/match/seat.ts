import { InputError } from '../../formats/errors.ts';
import { inBytes, MIB } from '../../formats/limits.ts';
import { spellOut } from '../../formats/replay/annex.ts';
import type { Answer, Board, GameEvent, Order, Rules } from '../../formats/replay/model.ts';
import { quote } from '../../formats/text.ts';
import type { Directive, Protocol } from '../game.ts';
import type { Failure, Player, Reply } from './bot.ts';

/** Of one bot's raw output and messages in one match. Past it, only its commands are recorded. */
const OUTPUT_BUDGET = 4 * MIB;

export interface RunOptions {
  /** Multiplies the time limits. `Infinity` removes them. */
  timeScale?: number;
  /** Set to false to record no thinking times, so that the same answers give the same bytes. */
  timings?: boolean;
  /** Hears of what is odd but not fatal, such as surplus lines. Each warning comes once. */
  onWarning?(text: string): void;
  /** @internal Nobody will ask for the replay, so turns are not kept, and may lack their events and stderr. */
  verdictOnly?: boolean;
}

/** What one player is to answer on one turn. */
export interface Prompt {
  turn: number;
  units: readonly number[];
  view(): unknown;
}

type Plan = readonly Directive[];

/** Its commands without their messages, which is what makes two plans the same. */
export function spellPlan(plan: Plan): string {
  return plan.map(({ command }) => command).join(';');
}

interface Exchange {
  reply: Reply;
  /** One for each line. */
  plans: Plan[];
  failure?: Failure;
}

/** One player's side of the conversation: it asks the bot, reads its lines, and keeps its plan. */
export class Seat {
  private plan: Directive[] = [];
  private first = true;
  private outputSize = 0;
  private readonly warned = new Set<string>();
  /** A failure while catching up, which counts against the first turn that the bot has to play. */
  private earlyFailure: Exchange | undefined;

  constructor(
    private readonly player: Player,
    private readonly name: string,
    private readonly protocol: Protocol,
    private readonly rules: Rules,
    private readonly options: RunOptions,
  ) {}

  /** Asks the bot, unless its plan is still running. */
  consult(prompt: Prompt): Exchange | Promise<Exchange> | undefined {
    return this.plan.length > 0 ? undefined : (this.earlyFailure ?? this.ask(prompt));
  }

  /** Makes the turn's answer of what `consult` gave. `overrides` replace the bot's choice for these units. */
  answer({ units }: Prompt, exchange: Exchange | undefined, overrides?: ReadonlyMap<number, string>): Answer {
    const { protocol } = this;
    if (exchange?.failure) {
      const orders = units.map((unit) => ({ unit, command: '' }));
      return { ...this.record(orders, exchange.reply), failure: exchange.failure.detail };
    }
    const plans = exchange?.plans ?? [this.plan];
    const orders = Array<Order>(units.length);
    for (let place = 0; place < units.length; place++) {
      const unit = units[place]!;
      const override = overrides?.get(unit);
      const plan = override ? [...protocol.readLine(override), ...plans[place]!.slice(1)] : plans[place]!;
      if (protocol.lasts) this.plan = [...plan];
      const { command, message } = plan[0]!;
      orders[place] = message ? { unit, command, message } : { unit, command };
    }
    return exchange ? this.record(orders, exchange.reply) : { orders, asked: false };
  }

  /** Feeds the bot a turn that is already decided, so that its memory is in step. */
  async catchUp(prompt: Prompt, recorded: Answer): Promise<void> {
    if (recorded.asked && !this.earlyFailure) {
      const { reply, plans, failure } = await this.ask(prompt);
      if (failure) {
        const detail = `This was while it was fed the input of turn ${prompt.turn}. ${failure.detail}`;
        this.earlyFailure = { reply, plans, failure: { ...failure, detail } };
      }
      const [plan = []] = plans;
      this.plan = this.protocol.lasts && this.isRecordedPlan(plan, recorded) ? [...plan] : [];
    }
    if (this.plan[0]?.command !== recorded.orders[0]?.command) this.plan = [];
  }

  /** Moves the plan on, once the command at its head is done. */
  afterTurn(board: () => Board, events: readonly GameEvent[]): void {
    const [running] = this.plan;
    if (running && !this.protocol.lasts?.(running.command, board(), events)) this.plan.shift();
  }

  /** Puts one question to the bot, and reads its lines. A bot that answers at once costs no promise. */
  ask(prompt: Prompt): Exchange | Promise<Exchange> {
    const { protocol, rules, first } = this;
    const view = prompt.view();
    this.first = false;
    const started = performance.now();
    const read = (reply: Reply): Exchange => {
      const micros = reply.micros ?? Math.round((performance.now() - started) * 1000);
      const { lines, stderr, failure, warning } = reply;
      const exchange = readReply(protocol, { lines, stderr, micros, failure }, prompt.units.length);
      // After a wrong line there is no next answer to warn of.
      if (warning && exchange.failure === failure) this.warn(warning);
      return exchange;
    };
    const reply = this.player.ask({
      turn: prompt.turn,
      view,
      lineCount: prompt.units.length,
      timeLimitMs: (first ? rules.firstAnswerMs : rules.answerMs) * (this.options.timeScale ?? 1),
      ignoresStderr: this.options.verdictOnly,
      input: () => protocol.writeInput(view, first),
    });
    return 'then' in reply ? reply.then(read) : read(reply);
  }

  /** Without its annex a replay does not tell the whole plan, so there any plan that fits the past will do. */
  private isRecordedPlan(plan: Plan, { output }: Answer): boolean {
    if (output === undefined) return true;
    const recorded = readReply(this.protocol, { lines: [output] }, 1).plans[0] ?? [];
    return spellPlan(plan) === spellPlan(recorded);
  }

  private warn(text: string): void {
    if (!this.warned.has(text)) this.options.onWarning?.(`${this.name} ${text}`);
    this.warned.add(text);
  }

  private record(orders: Order[], { lines, stderr, micros }: Reply): Answer {
    const answer: Answer = { orders, asked: true };
    if (this.options.verdictOnly) return answer;
    if (stderr) answer.stderr = stderr;
    if (this.options.timings !== false && micros !== undefined) answer.micros = micros;
    const isPlain = (line: string, place: number): boolean => line === orders[place]?.command;
    if (!this.protocol.lasts && lines.length === orders.length && lines.every(isPlain)) return answer;

    const output = lines.join('\n');
    this.outputSize += output.length;
    if (this.outputSize > OUTPUT_BUDGET) {
      this.warn(`printed more than ${inBytes(OUTPUT_BUDGET)}; its later messages are not recorded.`);
      return { ...answer, orders: orders.map(({ unit, command }) => ({ unit, command })) };
    }
    return this.protocol.lasts || output !== spellOut(orders) ? { ...answer, output } : answer;
  }
}

function invalid(reply: Reply, detail: string): Exchange {
  return { reply, plans: [], failure: { reason: 'invalid-command', detail } };
}

/** A wrong line outranks a timeout or crash that followed it, since it is the likelier cause. */
function readReply(protocol: Protocol, reply: Reply, lineCount: number): Exchange {
  const { lines, failure } = reply;
  const plans = Array<Plan>(lines.length);
  for (let place = 0; place < lines.length; place++) {
    try {
      plans[place] = protocol.readLine(lines[place]!);
      if (!plans[place]![0])
        throw new TypeError("The game's readLine must give a list, such as [{ command }].");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const which = lineCount > 1 ? `Line ${place + 1} of its answer` : 'Its answer';
      const sequel = failure?.reason === 'crashed' ? ` ${failure.detail}` : '';
      return invalid(reply, `${which} was ${quote(lines[place]!)}. ${error.message}${sequel}`);
    }
  }
  if (failure) return { reply, plans: [], failure };
  if (lines.length === lineCount) return { reply, plans, failure: undefined };
  return invalid(
    reply,
    `It should have answered with one line for each unit (${lineCount}), but gave ${lines.length}.`,
  );
}
