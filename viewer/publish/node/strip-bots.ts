/** Takes the built-in bots out of a bundled game: a page is public, and they may be a teacher's solution. */

import { type AnyNode, type ObjectExpression, parse, type Program, type Property } from 'acorn';

type Statement = Program['body'][number];

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value && 'start' in value;
}

/** A node and all below it, apart from the names of properties and from what `skips` says. */
function nodesIn(node: AnyNode, skips: (node: AnyNode) => boolean = () => false): AnyNode[] {
  if (skips(node)) return [];
  const isName = (key: string): boolean =>
    /^(key|property)$/.test(key) && 'computed' in node && !node.computed;
  const children = Object.entries(node).flatMap(([key, value]): unknown => (isName(key) ? [] : value));
  return [node, ...children.filter(isNode).flatMap((child) => nodesIn(child, skips))];
}

function namesOf(nodes: readonly AnyNode[]): string[] {
  return nodes.flatMap((node) => (node.type === 'Identifier' ? node.name : []));
}

function declaredNames(statement: Statement): string[] {
  if (statement.type === 'VariableDeclaration')
    return namesOf(statement.declarations.flatMap(({ id }) => nodesIn(id)));
  return statement.type === 'FunctionDeclaration' || statement.type === 'ClassDeclaration'
    ? [statement.id.name]
    : [];
}

function objectsIn(nodes: readonly AnyNode[]): ObjectExpression[] {
  return nodes.filter((node) => node.type === 'ObjectExpression');
}

function member({ properties }: ObjectExpression, name: string): Property | undefined {
  return properties
    .filter((each) => each.type === 'Property')
    .findLast(
      ({ key }) => (key.type === 'Identifier' ? key.name : key.type === 'Literal' && key.value) === name,
    );
}

function isRegistration(node: AnyNode): boolean {
  const callee = node.type === 'CallExpression' ? node.callee : undefined;
  const name = callee?.type === 'MemberExpression' ? callee.property : callee;
  // esbuild numbers a name that several modules import.
  return name?.type === 'Identifier' && /^(defineGame|definePlayback|registerScene)\d*$/.test(name.name);
}

/** The name of the function that is a whole bot, as in `create: solver` or `create: () => solve`. */
function strategyName(bot: ObjectExpression): string | undefined {
  const create = member(bot, 'create')?.value;
  const strategy = create?.type === 'ArrowFunctionExpression' ? create.body : create;
  return strategy?.type === 'Identifier' ? strategy.name : undefined;
}

/**
 * Drops these members of each game, and every declaration that only they use. It gives nothing if a bot would stay.
 * In a bundle each name at the top level is unique, so a name stands for its declaration.
 */
export function stripBots(code: string, members: readonly string[]): string | undefined {
  const { body } = parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  const declarations = new Map(
    body.flatMap((statement) => declaredNames(statement).map((name) => [name, statement])),
  );
  // Inside a function, a bot could have helpers that are not at the top level.
  const outsideFunctions = body.flatMap((statement) =>
    nodesIn(statement, ({ type }) => /Function|Block/.test(type)),
  );
  const games = objectsIn(outsideFunctions).filter(
    (object) => member(object, 'id') ?? member(object, 'protocol'),
  );
  const removed = new Map<AnyNode, string>();
  for (const game of games) {
    for (const name of members) {
      const property = member(game, name);
      if (property) removed.set(property, name === 'bots' ? 'bots: {}' : '...{}');
    }
  }

  const remainderOf = (node: AnyNode): AnyNode[] =>
    nodesIn(node, (each) => each !== node && removed.has(each));
  const usedBy = (roots: Iterable<AnyNode>): Set<AnyNode> => {
    const used = new Set(roots);
    // The loop also visits what it adds.
    for (const node of used)
      for (const name of namesOf(remainderOf(node)))
        if (declarations.has(name)) used.add(declarations.get(name)!);
    return used;
  };
  const ofBots = usedBy(removed.keys());
  const ofRules = usedBy(body.filter((statement) => nodesIn(statement).some(isRegistration)));
  const secret = body.filter((statement) => ofBots.has(statement) && !ofRules.has(statement));
  const isEffect = (statement: Statement): boolean =>
    declaredNames(statement).length === 0 && !statement.type.startsWith('Export');
  const staying = usedBy([...ofRules, ...body.filter(isEffect)]);

  const bots = objectsIn([...ofBots].flatMap(remainderOf));
  const isBot = (object: ObjectExpression): unknown =>
    member(object, 'create') && (member(object, 'summary') ?? removed.size === 0);
  const leaks =
    secret.some((statement) => staying.has(statement)) ||
    objectsIn([...staying].flatMap(remainderOf)).some(isBot) ||
    bots.some((bot) => staying.has(declarations.get(strategyName(bot) ?? '')!));
  if (leaks) return undefined;

  // Nothing imports the module, so what it only exports goes too.
  const kept = body.filter((statement) => staying.has(statement));
  const textOf = (statement: Statement): string =>
    [...removed]
      .filter(([{ start, end }]) => statement.start <= start && end <= statement.end)
      .sort(([a], [b]) => b.start - a.start)
      .reduce(
        (text, [{ start, end }, replacement]) =>
          text.slice(0, start - statement.start) + replacement + text.slice(end - statement.start),
        code.slice(statement.start, statement.end),
      );
  return kept.map(textOf).join('\n');
}
