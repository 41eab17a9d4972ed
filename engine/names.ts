/** Bots that share a name are numbered, so that every message says which one it means. */
export function distinctNames(bots: readonly { name: string }[]): string[] {
  return bots.map(({ name }, index) => {
    const earlier = bots.slice(0, index).filter((other) => other.name === name).length;
    return earlier > 0 ? `${name} (${earlier + 1})` : name;
  });
}
