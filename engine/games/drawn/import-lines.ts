import {
  DEFAULTS,
  hasProperty,
  type Kind,
  type Property,
  PROPERTY_SCHEMAS,
  combineColors,
  type Values,
} from '../../../formats/drawn/properties.ts';
import { bytesOfBase64 } from '../../../formats/drawn/image-file.ts';
import * as schemas from '../../../formats/drawn/lines.ts';
import type { Drawing } from '../../../formats/drawn/model.ts';
import { InputError } from '../../../formats/errors.ts';
import { readJsonLines } from '../../../formats/json-lines.ts';
import { withResult } from '../../../formats/replay/digest.ts';
import type { Header, Replay, Turn, Verdict } from '../../../formats/replay/model.ts';
import { plural, quote } from '../../../formats/text.ts';
import { validate } from '../../../formats/validate.ts';
import { DrawnReplayBuilder } from './builder.ts';
import { ImageList, type ImportOptions, someOf } from './image-list.ts';

const FRAME_MS = 500;
const BACKGROUND = '#10162a';
/** Each property that is a colour, with the one that takes the colour's alpha. */
const ALPHAS = [
  ['fill', 'fillAlpha'],
  ['stroke', 'strokeAlpha'],
  ['tint', 'alpha'],
] as const;
/** Light enough for the default background, and apart for colour-blind people. */
const COLORS = ['#38a8ff', '#ff7a45', '#3ddc97', '#f5d547', '#c58bff', '#ff7eb6', '#5ce1e6', '#c9d1e3'];

function readImages({ images = {} }: schemas.Start, { assets: folder, onWarning }: ImportOptions): ImageList {
  const assets = folder?.('plain');
  const list = new ImageList();
  const lacking = new Set<string>();
  for (const [name, given] of Object.entries(images)) {
    const { file: source, ...part } = typeof given === 'string' ? { file: given } : given;
    const [prefix] = /^data:[^,]{0,100};base64,/.exec(source) ?? [];
    const path = source.replace(/^\.\//, '');
    if (!prefix && assets && !assets.paths.has(path))
      throw new InputError(`images.${name} names ${quote(source)}, which is not in the folder of assets.`);
    const stored = prefix
      ? list.store(`images.${name}`, () => bytesOfBase64(source.slice(prefix.length), `images.${name}`))
      : assets && list.store(path, () => assets.read(path));
    if (!stored) lacking.add(path);
    list.add({ name, file: stored?.file, ...('x' in part && { part }) });
  }
  if (lacking.size > 0)
    onWarning?.(
      `Placeholders stand for ${plural(lacking.size, 'image')} (${someOf(lacking)}). Give their folder as --assets.`,
    );
  return list;
}

function readDrawing(start: schemas.Start, options: ImportOptions): Drawing {
  const { files, images } = readImages(start, options);
  const { hex = BACKGROUND, alpha = 1 } = start.background ?? {};
  return {
    background: combineColors(BACKGROUND, hex, (under, over) => under + (over - under) * alpha),
    colors: COLORS.map((usual, player) => start.colors?.[player]?.hex ?? usual),
    files,
    images: [...images.values()],
    fonts: [],
    toggles: Object.entries(start.toggles ?? {}).map(([name, on]) => ({ name, title: name, on })),
  };
}

/** A line's properties, while its colours still have their alphas. */
type Written = Omit<Values, 'fill' | 'stroke' | 'tint'> &
  Partial<Record<'fill' | 'stroke' | 'tint', schemas.Color>>;

/** The lines after `start`. */
class MatchLines {
  readonly builder: DrawnReplayBuilder;
  verdict: Verdict | undefined;
  private readonly ids = new Map<string, number>();
  private readonly images: Set<string>;
  /** The latest alphas that were written, by entity and property. A colour's own is multiplied with its property's. */
  private readonly alphas = new Map<string, number>();
  /** The latest of the stats that are text, by player and name. */
  private readonly textStats = new Map<string, string>();
  private ms = FRAME_MS;

  constructor(
    private readonly start: schemas.Start,
    readonly drawing: Drawing,
  ) {
    this.builder = new DrawnReplayBuilder({ ...start, gameTitle: start.game, names: start.players });
    this.images = new Set([
      '',
      ...drawing.images.map(({ name }) => name),
      ...start.players.map((_, player) => `$${player}`),
    ]);
  }

  read(type: Exclude<(typeof schemas.LINE_TYPES)[number], 'start'>, fields: Record<string, unknown>): void {
    const { builder } = this;
    const subject = `the ${type} line`;
    if (this.verdict) throw new InputError('nothing may follow the end line.');
    if (type === 'frame') {
      const { ms = this.ms, summary } = validate(schemas.frameSchema, fields, subject);
      if (summary) builder.add({ type: 'summary', text: summary });
      builder.closeFrame((this.ms = ms));
    } else if (type === 'player') {
      const { player, stats = {}, ms, ...speech } = validate(schemas.playerSchema, fields, subject);
      this.checkPlayer(player, 'player');
      for (const [name, value] of Object.entries(stats)) this.addStat(player, name, value);
      if ((speech.output ?? speech.stderr ?? ms) !== undefined)
        builder.addSpeech(player, { ...speech, micros: ms === undefined ? ms : Math.round(ms * 1000) });
    } else if (type === 'marker') {
      const { text, player = null } = validate(schemas.markerSchema, fields, subject);
      builder.add({ type, text, player: player === null ? null : this.checkPlayer(player, 'player') });
    } else if (type === 'end') {
      const { scores, reason } = validate(schemas.endSchema, fields, subject);
      if (scores.length !== this.start.players.length)
        throw new InputError(
          `scores must have a number for each player, which makes ${this.start.players.length}.`,
        );
      this.closeOpenFrame();
      this.verdict = builder.verdict(scores, reason);
    } else {
      this.draw(type, fields, subject);
    }
  }

  closeOpenFrame(): void {
    if (this.builder.hasOpenFrame || !this.builder.hasStarted) this.builder.closeFrame(this.ms);
  }

  private draw(type: Kind | 'set', fields: Record<string, unknown>, subject: string): void {
    const { builder, ids } = this;
    const { id, at, curve, tooltip, toggle } = validate(schemas.entitySchema, fields, subject);
    if (type !== 'set' && ids.has(id))
      throw new InputError(`id ${quote(id)} is taken. To change that entity, use the type "set".`);
    const kind = type === 'set' ? builder.kindOf(this.entityOf(id, 'id'))! : type;
    const given = Object.keys(fields).filter((key) => !Object.hasOwn(schemas.entitySchema.entries, key));
    const written: Written = Object.fromEntries(
      given.flatMap((key) => this.readValue(kind, key, fields[key])),
    );
    if (type !== 'set') ids.set(id, builder.create(kind, id));
    const entity = ids.get(id)!;
    const values = this.splitColors(entity, written);
    const keys = Object.keys(values);
    const curves = curve && Object.fromEntries(keys.map((key) => [key, curve]));
    // A new entity is there from the start of its frame, and a change takes until the end.
    if (type !== 'set' || keys.length > 0 || at !== undefined)
      builder.addState(entity, at ?? Number(type === 'set'), values, curves);
    if (tooltip !== undefined) builder.add({ type: 'tooltip', entity, text: tooltip ?? '' });
    if (toggle !== undefined) this.addToggle(entity, toggle);
  }

  private splitColors(entity: number, written: Written): Values {
    const { alphas } = this;
    const { fill: _fill, stroke: _stroke, tint: _tint, ...others } = written;
    const values: Values = others;
    for (const [colorKey, alphaKey] of ALPHAS) {
      const [color, alpha] = [written[colorKey], written[alphaKey]];
      if (!color && alpha === undefined) continue;
      const before = alphas.get(`${entity} ${colorKey}`) ?? 1;
      const ofColor = color?.alpha ?? before;
      if (ofColor !== before) alphas.set(`${entity} ${colorKey}`, ofColor);
      if (alpha !== undefined) alphas.set(`${entity} ${alphaKey}`, alpha);
      if (color) values[colorKey] = color.hex;
      if (alpha !== undefined || ofColor !== before)
        values[alphaKey] = ofColor * (alphas.get(`${entity} ${alphaKey}`) ?? 1);
    }
    return values;
  }

  /** Text cannot be charted, so the turn's summary tells when it changes. */
  private addStat(player: number, name: string, given: number | string | undefined): void {
    const isText = typeof given === 'string' && !/^-?\d{1,15}(\.\d+)?$/.test(given);
    if (given === undefined) return;
    if (!isText) return this.builder.add({ type: 'stat', player, name, value: Number(given) });
    if (this.textStats.get(`${player} ${name}`) === given) return;
    this.textStats.set(`${player} ${name}`, given);
    this.builder.add({ type: 'summary', text: `${this.start.players[player]}'s ${name}: ${given}` });
  }

  private addToggle(entity: number, given: string): void {
    const name = given.replace(/^!/, '');
    if (!this.drawing.toggles.some((toggle) => toggle.name === name))
      throw new InputError(`toggle names ${quote(name)}, which is not among the toggles of the start line.`);
    this.builder.add({ type: 'toggle', entity, name, when: name === given ? 'on' : 'off' });
  }

  /** Null is as good as leaving the property out, except that it removes a mask. */
  private readValue(kind: Kind, key: string, given: unknown): [Property, unknown][] {
    if (!hasProperty(kind, key)) {
      const known = Object.keys(DEFAULTS[kind]).join(', ');
      throw new InputError(`${quote(key, 40)} is not a property of a ${kind}, which has ${known}.`);
    }
    if (given === null && key !== 'mask') return [];
    if (ALPHAS.some(([colorKey]) => colorKey === key)) return [[key, this.readColor(key, given)]];
    const value = validate<unknown>(PROPERTY_SCHEMAS[key], this.resolved(key, given), key);
    const unknown = /^images?$/.test(key) && [value as string].flat().find((name) => !this.images.has(name));
    if (unknown)
      throw new InputError(
        `${key} names ${quote(unknown)}, which is not among the images of the start line.`,
      );
    if (key === 'points' && (value as number[]).length % 2 === 1)
      throw new InputError('points must have an x and a y for each corner.');
    return [[key, value]];
  }

  private readColor(key: Property, given: unknown): schemas.Color {
    if (typeof given !== 'number') return validate(schemas.colorSchema, given, key);
    const player = this.checkPlayer(given, key);
    return this.start.colors?.[player] ?? { hex: COLORS[player]!, alpha: 1 };
  }

  /** From what is handy to write to what is stored. */
  private resolved(key: Property, given: unknown): unknown {
    if (key === 'mask' && given !== null) return this.entityOf(given, key);
    if (key === 'children' && Array.isArray(given)) return given.map((child) => this.entityOf(child, key));
    if (key === 'points' && Array.isArray(given)) return given.flat();
    return key === 'text' || key === 'weight' ? schemas.numberToText(given) : given;
  }

  private entityOf(given: unknown, field: string): number {
    const id = validate(schemas.idSchema, given, field);
    const entity = this.ids.get(id);
    if (entity) return entity;
    throw new InputError(`${field} names ${quote(id)}, which no earlier line has created.`);
  }

  private checkPlayer(player: number, field: string): number {
    const { players } = this.start;
    if (players[player] !== undefined) return player;
    throw new InputError(`${field} is ${player}, but the players are 0 to ${players.length - 1}.`);
  }
}

/** Takes a referee's JSON lines as they come. Its fields hold all that is whole so far. */
export class DrawnLinesReader {
  /** Once the first frame is closed. */
  header: Header | undefined;
  private match: MatchLines | undefined;
  private readonly lines = readJsonLines((value) => this.read(value));

  constructor(private readonly options: ImportOptions) {}

  get turns(): readonly Turn[] {
    return this.match?.builder.turns ?? [];
  }

  push(line: string): void {
    this.lines.push(line);
  }

  /** After the last line. Without an `end` line the replay is incomplete. */
  end(): Replay {
    this.lines.end();
    const { match } = this;
    if (!match) throw new InputError('There is no start line.');
    if (!match.verdict && (match.builder.hasOpenFrame || !this.header)) this.push('{"type":"frame"}');
    return withResult(this.header!, match.builder.turns, match.verdict);
  }

  private read(value: unknown): void {
    const { type, ...fields } = validate(schemas.typeSchema, value, 'the line');
    if ((type === 'start') === (this.match !== undefined))
      throw new InputError('type must be "start" on the first line, and on no other.');
    if (type === 'start') {
      const start = validate(schemas.startSchema, fields, 'the start line');
      this.match = new MatchLines(start, readDrawing(start, this.options));
      return;
    }
    const match = this.match!;
    match.read(type, fields);
    if (match.builder.hasStarted) this.header ??= match.builder.header(match.drawing);
  }
}
