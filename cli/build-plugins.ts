import type { Plugin } from 'vite';

const REQUIRE = /\brequire\((['"]node:[\w/]+['"])\)/g;
const IMPORT = /^import (?:\* as )?([\w$]+|\{[^}]*\}) from ("node:[\w/]+");$/gm;

const builtin = (name: string): string => `globalThis.process.getBuiltinModule(${name})`;

/**
 * To `import` one of Node's modules reads all of its exports, and so loads the parts that it would put off,
 * such as the streams of `fs`. Taking only what is used saves a third of the time to start.
 */
export function takeBuiltinsLazily(): Plugin {
  return {
    name: 'take-builtins-lazily',
    transform: {
      filter: { id: /\/node_modules\//, code: 'node:' },
      handler: (code) => code.replace(REQUIRE, (_, name: string) => builtin(name)),
    },
    renderChunk: (code) =>
      code.replace(
        IMPORT,
        (_, binding: string, name: string) => `const ${binding.replaceAll(' as ', ': ')} = ${builtin(name)};`,
      ),
  };
}
