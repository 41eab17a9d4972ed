/** The first of the choices with the highest score. */
export function bestOf<T>(choices: readonly T[], score: (choice: T) => number): T | undefined {
  const scores = choices.map(score);
  return choices[scores.indexOf(Math.max(...scores))];
}
