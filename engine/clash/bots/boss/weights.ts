/** What the boss values, in HP. Fitted by playing matches; docs/clash-bots.md says against whom. */
export const WEIGHTS = {
  /** What a robot is worth beyond its HP: for being alive, and for outliving one attack or one blast. */
  worth: { life: 8, survivesAttack: 1, survivesBlast: 1 },
  /** How much an enemy's loss counts beside one of our own. */
  aggression: 1,
  /** For ending the turn near an enemy: by our robot's health, then by the enemy's. */
  stance: {
    dying: {
      dying: { beside: -0.5, diagonal: -0.2, near: 0 },
      frail: { beside: -1, diagonal: -0.3, near: -0.1 },
      fit: { beside: -1, diagonal: -0.3, near: -0.1 },
    },
    frail: {
      dying: { beside: 0.3, diagonal: 0, near: 0 },
      frail: { beside: -0.2, diagonal: -0.1, near: 0 },
      fit: { beside: -0.5, diagonal: -0.2, near: -0.05 },
    },
    fit: {
      dying: { beside: 0.8, diagonal: 0.4, near: 0.15 },
      frail: { beside: 0.5, diagonal: 0.3, near: 0.15 },
      fit: { beside: 0.2, diagonal: 0.2, near: 0.1 },
    },
  },
  /** For each of our robots after the first that ends beside the same enemy. */
  gangUp: { dying: 0.8, frail: 0.8, fit: 0.6 },
  /** For each side on which an enemy in a fight is walled in by its own team. */
  cornering: { dying: 0.3, frail: 0.2, fit: 0.05 },
  /** For each enemy after the first that ends beside our robot. */
  surrounded: { dying: -0.5, frail: -0.5, fit: -0.5 },
  /** For having an empty cell to flee to. */
  exit: { dying: 0.5, frail: 0.3, fit: 0.1 },
  /** For two of our robots that one blast could hit, by how many of them it would destroy. */
  huddle: { neither: 0, one: 0, both: -0.3 },
  /** For a fit robot with no enemy near, to go and look for one. */
  roam: 0.1,
  /** With this many turns left, all but being alive counts half. */
  endgameTurns: 2,
  learning: { rate: 0.35, inertia: 1 },
};
