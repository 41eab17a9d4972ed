// Writes our own matches in the shapes of CodinGame's replay files.
import { outputOf } from '../../formats/replay/annex.ts';

const TEAMS = ['blue', 'red'];

function tooltip({ command, message }) {
  const [verb, direction] = command.split(' ');
  const name = verb[0] + verb.slice(1).toLowerCase();
  return `Position(x=0, y=0)\n${name}(${direction ? `direction=${direction}, ` : ''}debugMsg=${message ?? null})`;
}

/** Each robot is an animation, a text and the group that holds them. */
function keyFrames(match) {
  const groups = new Map<number, number>();
  return Array.from({ length: match.turns.length + 1 }, (_, position) => {
    const { units } = match.boardAt(position);
    const orders = match.turns[position - 1]?.answers.flatMap((answer) => answer.orders) ?? [];
    const born = units.filter(({ id }) => !groups.has(id));
    for (const { id } of born) groups.set(id, 3 * groups.size + 3);
    const updates = [
      ...orders.map(({ unit }) => `${groups.get(unit)} 0.5 v 0`),
      ...units.flatMap(({ id, player, x, y, hp }) => {
        const group = groups.get(id)!;
        return [
          `${group - 2} 1 I ${TEAMS[player]}1,${TEAMS[player]}5`,
          `${group - 1} 1 ff 'A font; with spaces' T ${hp}`,
          `${group} 1 x ${470 + 66 * x} _ y ${50 + 66 * y} v 1 ch ${group - 1},${group - 2}`,
        ];
      }),
    ];
    const frame = {
      entitymodule: `${born.length > 0 ? `C${born.map(() => 'A;T;G').join(';')}\n` : ''}U${updates.join(';')}`,
      tooltips: [
        Object.fromEntries(
          orders.filter(({ command }) => command).map((order) => [groups.get(order.unit), tooltip(order)]),
        ),
      ],
      ...(position === match.turns.length && { endScreen: [match.result.scores] }),
    };
    return JSON.stringify(position === 0 ? { global: {}, frame } : frame);
  });
}

export function asDemo(match) {
  const views = keyFrames(match).flatMap((json, turn) => [
    ...(turn > 0 ? [`INTERMEDIATE_FRAME ${2 * turn - 1}\n`] : []),
    `KEY_FRAME ${2 * turn}\n${json}\n`,
  ]);
  return { views, agents: match.header.players.map(({ name }, index) => ({ index, name })) };
}

export function asLocalRun(match) {
  const demo = asDemo(match);
  const perFrame = (text) =>
    Object.fromEntries(
      [0, 1].map((player) => [
        player,
        [
          null,
          ...match.turns.flatMap((turn) =>
            [0, 1].map((frame) => (frame === player ? text(turn, player) : null)),
          ),
        ],
      ]),
    );
  return {
    ...demo,
    outputs: perFrame(({ answers }, player) =>
      outputOf(answers[player]) ? `${outputOf(answers[player])}\n` : null,
    ),
    errors: perFrame(({ turn }) => `log of turn ${turn}\n`),
    summaries: demo.views.map(() => ''),
    scores: Object.fromEntries(match.result.scores.entries()),
    uinput: [`seed=${match.header.seed}\n`],
  };
}

export function asSiteDownload(match) {
  const { views, outputs, errors, agents } = asLocalRun(match);
  return {
    frames: views.map((view, frame) => {
      const agentId = frame === 0 ? -1 : (frame - 1) % 2;
      const spoken = { stdout: outputs[agentId]?.[frame] ?? undefined, stderr: errors[agentId]?.[frame] };
      return { view: view.replace(/^\w+_FRAME/, ''), keyframe: frame % 2 === 0, agentId, ...spoken };
    }),
    refereeInput: `seed=${match.header.seed}\n`,
    scores: match.result.scores,
    agents: [
      { index: 0, codingamer: { pseudo: agents[0].name } },
      { index: 1, arenaboss: { nickname: agents[1].name } },
    ],
  };
}
