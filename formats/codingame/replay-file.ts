import * as v from 'valibot';
import { InputError } from '../errors.ts';
import { firstJsonObject } from '../json.ts';
import { DRAWN_LIMITS, LIMITS } from '../limits.ts';
import type { FailureReason } from '../replay/model.ts';
import { isSeed } from '../seed.ts';
import { validate } from '../validate.ts';
import { readObjectLiteral } from './scripts.ts';

/** What one bot printed on one frame. The rest is known only of a match that botreel itself has relayed. */
export interface Speech {
  stdout: string | null;
  stderr: string | null;
  input?: string;
  micros?: number;
  failure?: { reason: FailureReason; detail: string };
}

/** What the shapes of CodinGame's replay files have in common. */
export interface CodinGameReplay {
  names: string[];
  /** The drawing commands of each frame. */
  views: string[];
  /** For each player, one entry a frame. */
  speech: Speech[][];
  /** The referee's remarks, in which `$0` stands for a player. */
  summaries: string[];
  /** The marks on the scrubber, by the index of their view. */
  markers: Map<number, { player: number; text: string }[]>;
  seed: string | null;
  scores: number[] | null;
  /** The numbers among a solo game's metadata, one of which it ranks its players by. */
  figures: Record<string, number>;
}

const text = v.nullish(v.string(), null);
const perFrame = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> =>
  v.pipe(v.array(item), v.maxLength(2 * LIMITS.turns + 2, 'are too many'));
const texts = v.nullish(v.record(v.string(), v.nullable(perFrame(text))), {});
const settings = v.nullish(v.union([v.string(), v.array(v.string())]), '');

const score = v.custom<number>(Number.isFinite);

const agentSchema = v.object({
  index: v.nullish(v.number()),
  name: text,
  codingamer: v.nullish(v.object({ pseudo: text })),
  arenaboss: v.nullish(v.object({ nickname: text })),
});

const fileSchema = v.object({
  agents: v.nullish(v.pipe(v.array(agentSchema), v.maxLength(LIMITS.players, 'are too many')), []),
  scores: v.nullish(
    v.union([v.array(score), v.record(v.string(), score)], 'must be a number for each player'),
    [],
  ),
  views: v.nullish(perFrame(text)),
  outputs: texts,
  errors: texts,
  summaries: v.nullish(perFrame(text), []),
  uinput: settings,
  frames: v.nullish(
    perFrame(
      v.object({ view: text, agentId: v.nullish(v.number()), stdout: text, stderr: text, summary: text }),
    ),
  ),
  refereeInput: settings,
  tooltips: v.optional(v.unknown()),
  metadata: v.optional(v.unknown()),
});

function withoutColours(marked: string): string {
  return marked.replace(/¤[A-Z]+¤|§[A-Z]+§/g, '');
}

const figureSchema = v.union([v.number(), v.pipe(v.string(), v.regex(/\d/))]);
const markerSchema = v.object({ turn: v.number(), text: v.string(), event: v.nullish(v.number()) });

/** The local runner writes objects, and the site the JSON of each. */
function readMarkers(tooltips: unknown): CodinGameReplay['markers'] {
  const markers: CodinGameReplay['markers'] = new Map();
  for (const given of Array.isArray(tooltips) ? (tooltips as unknown[]) : []) {
    const marker =
      typeof given === 'string' && given.startsWith('{') ? firstJsonObject(given, 'A marker') : given;
    if (!v.is(markerSchema, marker)) continue;
    if (!markers.has(marker.turn)) markers.set(marker.turn, []);
    markers.get(marker.turn)!.push({ player: marker.event ?? -1, text: withoutColours(marker.text) });
  }
  return markers;
}

/** The local runner writes JSON, and the site an object. The SDK makes each value a string. */
function readFigures(metadata: unknown): CodinGameReplay['figures'] {
  const isJson = typeof metadata === 'string' && metadata.startsWith('{');
  const given = isJson ? firstJsonObject(metadata, 'The metadata') : metadata;
  const figures = Object.entries(typeof given === 'object' ? (given ?? {}) : {}).flatMap(([name, value]) =>
    v.is(figureSchema, value) && Number.isFinite(Number(value))
      ? [[name.slice(0, DRAWN_LIMITS.name), Number(value)] as const]
      : [],
  );
  return Object.fromEntries(figures.slice(0, DRAWN_LIMITS.stats));
}

function readSeed(lines: string): string | null {
  const [, seed] = /^[ \t]*seed[ \t]*=[ \t]*(\S+)/m.exec(lines) ?? [];
  return seed && isSeed(seed) ? BigInt(seed).toString() : null;
}

/** The site's services put a replay under `success`, `gameResult`, or both. */
function unwrap(json: unknown): unknown {
  const { success, gameResult } = json as { success?: unknown; gameResult?: unknown };
  const inner = [gameResult, success].find((value) => typeof value === 'object' && value !== null);
  return inner ? unwrap(inner) : json;
}

/** Whichever of its fields comes first, a replay soon shows one of these. */
const REPLAY_MARK =
  /KEY_FRAME \d|"(keyframe|refereeInput|uinput|codingamer)"\s*:|"frames"\s*:\s*\[\s*\{[^{}]*"(view|agentId)"|"(outputs|errors)"\s*:\s*\{\s*"(0|1|referee)"\s*:\s*\[/;

/** Tells a replay from other JSON and JavaScript by the start of its text. */
export function startsLikeCodinGameReplay(start: string): boolean {
  return /^\s*\{|\bexport\s+const\s+demo\b/.test(start) && REPLAY_MARK.test(start);
}

/** Reads a demo, the local runner's output or a download from the site. */
export function readCodinGameReplay(content: string): CodinGameReplay {
  const file = validate(fileSchema, unwrap(readObjectLiteral(content, 'The file')), 'the CodinGame replay');
  const { frames, agents } = file;
  const views = frames?.map(({ view }) => view) ?? file.views;
  if (!views)
    throw new InputError(
      'This is not a botreel replay, and it has neither the "views" nor the "frames" of a CodinGame one.',
    );

  const scores = Object.values(file.scores);
  const players = [...Array(agents.length || scores.length || 2).keys()].slice(0, LIMITS.players);
  const speechOf = (player: number): Speech[] => {
    if (frames)
      return frames.map((frame) => (frame.agentId === player ? frame : { stdout: null, stderr: null }));
    const [outputs, errors] = [file.outputs[player] ?? [], file.errors[player] ?? []];
    const length = Math.max(outputs.length, errors.length);
    return Array.from({ length }, (_, frame) => ({
      stdout: outputs[frame] ?? null,
      stderr: errors[frame] ?? null,
    }));
  };
  return {
    names: players.map((player) => {
      const agent = agents.find(({ index }) => index === player) ?? agents[player];
      return agent?.codingamer?.pseudo || agent?.arenaboss?.nickname || agent?.name || `player ${player}`;
    }),
    views: views.map((view) => view ?? ''),
    speech: players.map(speechOf),
    summaries: (frames?.map(({ summary }) => summary) ?? file.summaries).map((summary) =>
      withoutColours(summary ?? ''),
    ),
    markers: readMarkers(file.tooltips),
    seed: readSeed([file.uinput, file.refereeInput].flat().join('\n')),
    scores: scores.length === players.length ? scores : null,
    figures: players.length === 1 ? readFigures(file.metadata) : {},
  };
}
