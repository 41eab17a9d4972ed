import { sameValue } from '../../formats/canonical-json.ts';
import { InputError } from '../../formats/errors.ts';
import type { Header, Replay } from '../../formats/replay/model.ts';
import type { Game, Recording, ReplayGame } from '../game/game.ts';
import { requireRules } from '../games/registry.ts';
import type { Prompt } from '../match/seat.ts';
import { Stepper } from '../match/stepper.ts';
import { headerAt } from './clip.ts';
import { checkedTurn } from './recording.ts';
import { settleAsRecorded } from './verify.ts';

/** Why the input that a replay can give back may not be all that a bot read, or not in its order. */
export function inputCaveats({ position, orderKnown }: Header): string[] {
  return [
    ...(position > 0
      ? [`This clip starts after turn ${position}, so the input of the turns before is missing.`]
      : []),
    ...(orderKnown
      ? []
      : ['The order of the units was not recorded, so the input lists them in an order of ours.']),
  ];
}

/** True of a match that was played under another referee, unless it has lost its annex. */
export function holdsInput({ turns }: Replay): boolean {
  return turns.some(({ answers }) => answers.some(({ input }) => input !== undefined));
}

/** A bot's input is either in the replay, or follows from the rules. A drawn replay has none. */
export function checkInputIsKnown(match: Recording): void {
  if (match.header.drawing && !holdsInput(match))
    throw new InputError(
      `This replay of ${match.game.title} holds no input, and botreel does not have its rules. Input is recorded under a contest's referee, and an export keeps it only with --annex.`,
    );
}

export function checkPlayer({ header }: Replay, player: number): void {
  if (header.players[player]) return;
  const players = header.players.map(({ name }, index) => `${index} (${name})`).join(', ');
  throw new InputError(`There is no player ${player}. Choose from ${players}.`);
}

/**
 * What each player was to answer on each turn. It comes from playing the match again, since a referee may know more
 * than the board shows. A turn's prompts are good until the next one's are taken.
 */
export function* replayPrompts(game: Game, match: Recording): Generator<(Prompt | undefined)[], void> {
  let stepper = Stepper.at(game, match.header);
  let agrees = sameValue(stepper.board(), match.header.board);
  for (const recorded of match.turns) {
    const { turn, answers } = recorded;
    // Where the rules have changed since, the recorded board is the best that there is.
    if (!agrees) stepper = Stepper.at(game, { ...headerAt(match, turn - 1), chance: 'recorded' });
    const movers = stepper.begin(recorded);
    yield answers.map(({ asked }, player) => {
      if (!asked) return undefined;
      const view = stepper.referee.view(player);
      return { turn, units: movers[player] ?? [], view: () => view };
    });
    agrees = settleAsRecorded(game, stepper, movers, recorded) === undefined;
  }
}

/** The text that the bots were sent. It is worked out as far as it is asked for, and kept. */
export class Inputs {
  private readonly texts: string[][] = [];
  private readonly asked = new Set<number>();
  /** Nothing where the replay holds the input itself. */
  private readonly rules: { game: Game; prompts: ReturnType<typeof replayPrompts> } | undefined;

  constructor(
    game: ReplayGame,
    private readonly match: Recording,
  ) {
    checkInputIsKnown(match);
    if (holdsInput(match)) return;
    const rules = requireRules(game);
    this.rules = { game: rules, prompts: replayPrompts(rules, match) };
  }

  /** Empty if the bot was not asked. */
  on(turn: number, player: number): string {
    return this.textsUpTo(turn).at(-1)![player]!;
  }

  /** All that a bot had read when it answered a turn. */
  upTo(turn: number, player: number): string {
    checkPlayer(this.match, player);
    return this.textsUpTo(turn)
      .map((texts) => texts[player])
      .join('');
  }

  private textsUpTo(turn: number): string[][] {
    checkedTurn(this.match, turn);
    const count = turn - this.match.start;
    if (!this.rules)
      return this.match.turns.slice(0, count).map(({ answers }) => answers.map(({ input = '' }) => input));
    while (this.texts.length < count) {
      const prompts = this.rules.prompts.next().value!;
      this.texts.push(prompts.map((prompt, player) => (prompt ? this.write(prompt, player) : '')));
    }
    return this.texts.slice(0, count);
  }

  private write(prompt: Prompt, player: number): string {
    const first = !this.asked.has(player);
    this.asked.add(player);
    return this.rules!.game.protocol.writeInput(prompt.view(), first);
  }
}
