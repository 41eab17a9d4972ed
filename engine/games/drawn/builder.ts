import {
  type Drawing,
  DRAWN_EVENTS,
  type DrawnBoard,
  type DrawnEvent,
} from '../../../formats/drawn/model.ts';
import type { Curves, Kind, Values } from '../../../formats/drawn/properties.ts';
import { ReplayError } from '../../../formats/errors.ts';
import { DRAWN_LIMITS, LIMITS, MIB } from '../../../formats/limits.ts';
import type { Answer, GameEvent, Header, Turn, Verdict } from '../../../formats/replay/model.ts';
import type { Failure } from '../../match/bot.ts';
import { failuresIn, isDisqualification, MATCH_EVENTS } from '../../match/disqualification.ts';
import { ErrorLog } from '../../match/error-log.ts';
import { AnnexBudget } from '../../match/seat.ts';
import { CLIP_OUTCOME, figuresText } from '../../replay/summary.ts';
import { applyDrawnEvent, checkLayers, copyBoard, entitiesAndMembers, eventsOf } from './board.ts';
import { checkDrawnTurn, DRAWN_REVISION } from './playback.ts';

export interface DrawnMatch {
  gameTitle: string;
  title?: string;
  seed?: string | null;
  width: number;
  height: number;
  names: readonly string[];
  /** What a bot may take for an answer, if that is known. */
  limitMs?: number;
}

/** What a bot said on one turn. */
export type Speech = Pick<Answer, 'input' | 'output' | 'stderr' | 'micros'> & { failure?: Failure };

const ORDER: readonly string[] = Object.keys(DRAWN_EVENTS);
const NO_LIMIT_MS = 3_600_000;

/** Of all players together. It leaves a replay room for its picture and the logs. */
const INPUT_BYTES = 12 * MIB;

export function isDrawnGame(id: string): boolean {
  return /^drawn(-|$)/.test(id);
}

export function drawnGameId(title: string): string {
  return [
    'drawn',
    ...(title
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []),
  ].join('-');
}

/** Each piece starts a line, and stderr is cut like that of a bot that plays here. */
function joined(pieces: readonly Speech[]): Speech {
  const outputs = pieces.flatMap(({ output }) => output ?? []);
  const times = pieces.flatMap(({ micros }) => micros ?? []);
  const log = new ErrorLog();
  const logged = pieces.flatMap(({ stderr }) => stderr || []);
  for (const [index, text] of logged.entries())
    log.push(index === logged.length - 1 || text.endsWith('\n') ? text : `${text}\n`);
  const inputs = pieces.flatMap(({ input }) => input ?? []);
  return {
    input: inputs.length > 0 ? inputs.join('') : undefined,
    failure: pieces.findLast(({ failure }) => failure)?.failure,
    output: outputs.length > 0 ? outputs.join('\n') : undefined,
    stderr: log.take(),
    micros: times.length > 0 ? times.reduce((sum, micros) => sum + micros) : undefined,
  };
}

/** Collects what a referee draws, frame by frame. The first frame makes the starting board, and each later one a turn. */
export class DrawnReplayBuilder {
  readonly turns: Turn[] = [];
  private start: DrawnBoard | undefined;
  private readonly board: DrawnBoard;
  private readonly kinds: Kind[] = [];
  private pending: DrawnEvent[] = [];
  private speech: Speech[][] = [];
  private entries = 0;
  private inputBytes = 0;
  private entitiesByTurns = 0;
  private readonly states = new Map<string, { values: Values; curves: Curves }>();
  private readonly budgets: AnnexBudget[];
  private readonly rules: Header['rules'];

  constructor(private readonly match: DrawnMatch) {
    const { width, height, names, limitMs = NO_LIMIT_MS } = match;
    this.board = { width, height, units: [], entities: [], time: [0, 0], stats: names.map(() => ({})) };
    this.rules = { turns: LIMITS.turns, firstAnswerMs: limitMs, answerMs: limitMs };
    const players = names.map((name) => ({ name }));
    this.budgets = names.map(() => new AnnexBudget({ players, rules: this.rules }));
  }

  get hasStarted(): boolean {
    return this.start !== undefined;
  }

  get hasOpenFrame(): boolean {
    return this.pending.length > 0 || this.speech.length > 0;
  }

  kindOf(entity: number): Kind | undefined {
    return this.kinds[entity - 1];
  }

  /** Gives the new entity's id. */
  create(kind: Kind, name = ''): number {
    if (this.kinds.length >= DRAWN_LIMITS.entities)
      throw new ReplayError(
        'too-large',
        `it draws more than the limit of ${DRAWN_LIMITS.entities} entities.`,
      );
    this.add({ type: 'create', kind, name });
    return this.kinds.push(kind);
  }

  /** The states of an entity at one time of the frame are merged. */
  addState(entity: number, at: number, values: Values, curves: Curves = {}): void {
    const key = `${entity} ${at}`;
    const state = this.states.get(key);
    if (state) {
      Object.assign(state.values, values);
      Object.assign(state.curves, curves);
    } else {
      const event = { type: 'state', entity, at, values: { ...values }, curves: { ...curves } } as const;
      this.states.set(key, event);
      this.add(event);
    }
  }

  add(event: DrawnEvent): void {
    if (this.pending.push(event) >= LIMITS.turnEvents && this.start)
      throw new ReplayError('too-large', `a frame has more than the limit of ${LIMITS.turnEvents} changes.`);
    if (++this.entries > LIMITS.replayEntries)
      throw new ReplayError('too-large', `it has more than the limit of ${LIMITS.replayEntries} changes.`);
  }

  /** What a bot says before the first frame is closed goes to the first turn. */
  addSpeech(player: number, piece: Speech): void {
    (this.speech[player] ??= []).push(piece);
  }

  closeFrame(ms: number): void {
    const timeOf = (event: DrawnEvent): number => (event.type === 'state' ? event.at : 0);
    const events: DrawnEvent[] = [{ type: 'duration', ms: this.start ? ms : 0 }, ...this.pending];
    events.sort((a, b) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type) || timeOf(a) - timeOf(b));
    for (const event of events) applyDrawnEvent(this.board, event);
    if (this.start && (this.entitiesByTurns += entitiesAndMembers(this.board)) > DRAWN_LIMITS.entitiesByTurns)
      throw new ReplayError(
        'too-large',
        `its entities and members of groups, summed over all turns, pass the limit of ${DRAWN_LIMITS.entitiesByTurns / 1e6} million.`,
      );
    checkDrawnTurn(events, this.board);
    checkLayers(this.board);
    this.states.clear();
    this.pending = [];
    if (this.start) return this.addTurn(events);
    this.start = copyBoard(this.board);
    // A board cannot hold these.
    this.pending = events.filter(({ type }) => type === 'summary' || type === 'marker');
  }

  /** Gives the last turn what was said after it. Nothing may have been drawn since. */
  amendLastTurn(): void {
    const last = this.turns.pop();
    if (!last) return;
    const late = this.speech;
    this.speech = [];
    for (const [player, answer] of last.answers.entries()) {
      const reason = failuresIn(last)[player];
      const failure = reason ? { reason, detail: answer.failure! } : undefined;
      if (answer.asked) this.addSpeech(player, { ...answer, failure });
      for (const piece of late[player] ?? []) this.addSpeech(player, piece);
    }
    this.addTurn([
      ...eventsOf({ events: last.events.filter((event) => !isDisqualification(event)) }),
      ...this.pending.splice(0),
    ]);
  }

  /** Once the first frame is closed. */
  header(drawing: Drawing): Header {
    const { gameTitle, title, seed = null, names } = this.match;
    const hasFailure = this.turns.some(({ events }) => events.some(isDisqualification));
    return {
      game: drawnGameId(gameTitle),
      gameTitle,
      ...(title !== undefined && { title }),
      revision: DRAWN_REVISION,
      rules: this.rules,
      seed,
      chance: 'recorded',
      orderKnown: true,
      position: 0,
      board: this.start!,
      players: names.map((name) => ({ name })),
      eventTypes: hasFailure ? { ...DRAWN_EVENTS, ...MATCH_EVENTS } : DRAWN_EVENTS,
      ...(hasFailure && { playsOn: true }),
      commands: [],
      drawing,
    };
  }

  /** Higher scores win. Without any, nobody is known to have won, as in a clip. */
  verdict(scores: number[] | null, reason?: string): Verdict {
    const { stats } = this.board;
    if (!scores) return { winner: null, outcome: CLIP_OUTCOME, scores: stats.map(() => 0), stats };
    const best = scores.flatMap((score, player) => (score === Math.max(...scores) ? player : []));
    const usual = scores.length > 1 ? figuresText({ label: 'Scores', values: scores }) : 'Finished';
    return {
      winner: best.length === 1 ? best[0]! : null,
      outcome: reason && reason !== CLIP_OUTCOME ? reason : usual,
      scores,
      stats: stats.map((own, player) => ({ ...own, score: scores[player]! })),
    };
  }

  private allowsInput(text: string): boolean {
    return (this.inputBytes += new TextEncoder().encode(text).length) <= INPUT_BYTES;
  }

  private addTurn(events: readonly DrawnEvent[]): void {
    if (this.turns.length >= LIMITS.turns)
      throw new ReplayError('too-large', `it has more than the limit of ${LIMITS.turns} turns.`);
    const failures: GameEvent[] = [];
    const answers = this.budgets.map((budget, player): Answer => {
      const { input, output, stderr, micros, failure } = joined(this.speech[player] ?? []);
      if (failure) failures.push({ type: 'disqualification', phase: 0, player, reason: failure.reason });
      return {
        orders: [],
        asked: this.speech[player] !== undefined,
        ...(input !== undefined && this.allowsInput(input) && { input }),
        ...(failure && { failure: failure.detail }),
        ...(output !== undefined && {
          output: budget.allowsOutput(output) ? output : `(Left out: its output is past ${budget.size}.)`,
        }),
        ...(stderr && { stderr: budget.trimStderr(stderr, failure !== undefined) }),
        ...(micros !== undefined && { micros }),
        ...(micros !== undefined && this.match.limitMs === undefined && { limitMs: null }),
      };
    });
    this.speech = [];
    const stored = events.map((event) => ({ ...event, phase: 0 })) as unknown[] as GameEvent[];
    this.turns.push({ turn: this.turns.length + 1, answers, events: [...stored, ...failures] });
  }
}
