import * as v from 'valibot';
import { InputError } from '../errors.ts';
import { firstJsonObject } from '../json.ts';
import { validate } from '../validate.ts';

const MOST_ENTITIES = 300_000;

/** A quoted value, a bare word, or the `;` between two updates. */
const TOKEN = /'((?:[^'\\]|\\.){0,4096})'|[^\s;]+|;/g;

const frameSchema = v.object({
  entitymodule: v.nullish(v.string(), ''),
  tooltips: v.optional(v.unknown()),
  endScreen: v.optional(v.unknown()),
});
const tooltipsSchema = v.tuple([v.record(v.string(), v.nullable(v.string()))]);
const endScreenSchema = v.tuple([v.array(v.number())]);

/** What CodinGame's viewer would have on screen, kept up to date frame by frame. */
export class Drawing {
  /** The visible groups. */
  readonly groups = new Set<number>();
  readonly tooltips = new Map<number, string | null>();
  /** From the end screen, once it has come. */
  scores: number[] | null = null;
  /** The type letter of each entity. They are numbered from 1. */
  private readonly types = [''];
  private readonly values = new Map<string, Map<number, string>>();

  /** Only the properties named in `keys` are kept. */
  constructor(keys: readonly string[]) {
    for (const key of keys) this.values.set(key, new Map());
  }

  typeOf(entity: number): string | undefined {
    return this.types[entity];
  }

  get(entity: number, key: string): string | undefined {
    return this.values.get(key)?.get(entity);
  }

  /** Tells whether the view was a key frame. Other frames draw nothing. */
  advance(view: string): boolean {
    if (!view.includes('{')) return false;
    const json = firstJsonObject(view, 'A frame') as { frame?: unknown };
    const { entitymodule, tooltips, endScreen } = validate(frameSchema, json.frame ?? json, 'a frame');
    for (const [line] of entitymodule.matchAll(/^[CU].*/gm)) {
      if (line.startsWith('C')) this.create(line.slice(1));
      else this.update(line.slice(1));
    }
    if (v.is(tooltipsSchema, tooltips)) {
      for (const [entity, text] of Object.entries(tooltips[0])) {
        if (this.types[Number(entity)]) this.tooltips.set(Number(entity), text);
      }
    }
    if (v.is(endScreenSchema, endScreen)) this.scores = endScreen[0];
    return true;
  }

  private create(list: string): void {
    for (const [type] of list.matchAll(/[^;]+/g)) {
      if (this.types.push(type.trim()) > MOST_ENTITIES)
        throw new InputError(`It draws more than ${MOST_ENTITIES} things.`);
    }
  }

  /** Each update is `id time key value key value…`. They come in order of time, so the last value stands. */
  private update(list: string): void {
    let entity = 0;
    let place = 0;
    let key: string | undefined;
    for (const [token, quoted] of list.matchAll(TOKEN)) {
      if (token === ';') {
        [place, key] = [0, undefined];
      } else if (place++ < 2) {
        if (place === 1) entity = Number(token);
      } else if (key !== undefined) {
        this.set(entity, key, quoted ?? token);
        key = undefined;
      } else if (/^[a-z]/i.test(token)) {
        // Anything else in a key's place is the easing mark of the value before it.
        key = token;
      }
    }
  }

  private set(entity: number, key: string, value: string): void {
    if (!this.types[entity]) return;
    this.values.get(key)?.set(entity, value);
    if (key !== 'v' || this.types[entity] !== 'G') return;
    if (value === '1') this.groups.add(entity);
    else this.groups.delete(entity);
  }
}
