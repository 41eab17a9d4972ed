import { basename, dirname, join, resolve } from 'node:path';
import { splitLines } from '../../../../formats/text.ts';
import { cached } from '../build-cache.ts';
import {
  type BuildContext,
  captures,
  hashFiles,
  lookFor,
  readSources,
  refuseUtf16,
  sandboxWith,
  searchSources,
  sourceError,
  sourceText,
  withLocalFiles,
} from '../sources.ts';
import { askTool, EXECUTABLE, findTool, type Program, runTool } from '../toolchain.ts';

/** For `go list`: the files of each package that is not part of Go. */
const OWN_FILES = '{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\\n"}}{{end}}{{end}}';

function namesIn(text: string): string[] {
  return captures(text, /^(?:func|type)\s+(\w+)/gm).filter((name) => name !== 'init');
}

/** The rest of the bot's package. A file that declares one of its names again belongs to another bot. */
function companionsOf(main: string, context: BuildContext): string[] {
  const taken = namesIn(sourceText(main));
  return [...readSources(dirname(main), '.go', context)].flatMap(([file, text]) => {
    const belongs =
      file !== main && !file.endsWith('_test.go') && !namesIn(text).some((name) => taken.includes(name));
    if (belongs) context.onLook(file);
    return belongs && /^package\s+main\b/m.test(text) ? [file] : [];
  });
}

export function listGoPackage(folder: string, context: BuildContext): string[] {
  return [...readSources(resolve(folder), '.go', context).keys()].filter(
    (file) => !file.endsWith('_test.go'),
  );
}

/** A file, and the packages of its own module that it imports. */
export function findGoFiles(path: string, context: BuildContext): string[] {
  let root = dirname(resolve(path));
  while (!lookFor(join(root, 'go.mod'), context)) {
    if (root === dirname(root)) return [];
    root = dirname(root);
  }
  const [module] = captures(sourceText(join(root, 'go.mod')), /^module\s+"?([^\s"]+)/gm);
  return withLocalFiles(path, context, (text) =>
    captures(text, /"([\w./-]+)"/g)
      .filter((name) => `${name}/`.startsWith(`${module}/`))
      .flatMap((name) => listGoPackage(join(root, name.slice(module!.length)), context)),
  );
}

export async function buildGo(path: string, context: BuildContext): Promise<Program> {
  if (!/^[^._].*(?<!_test)\.go$/.test(basename(path)))
    throw sourceError(
      path,
      `Go builds no file with the name ${basename(path)}. Rename it, for example to bot.go.`,
    );
  const main = resolve(path);
  const own = [main, ...searchSources(path, context, () => companionsOf(main, context))];
  own.forEach(refuseUtf16);
  const root = await askTool(path, [findTool(path, ['go']), 'env', 'GOROOT']);
  const sandbox = sandboxWith(context, own);
  const go = (args: string[], writes?: string): Promise<string> => {
    const argv = [findTool(path, [join(root, 'bin/go')]), ...args, ...own];
    return runTool(path, { argv, cwd: dirname(main), reads: [root], writes }, sandbox);
  };
  const listed = splitLines(await go(['list', '-e', '-deps', '-f', OWN_FILES])).map((file) => resolve(file));
  const files = [...new Set([...own, ...listed.filter((file) => lookFor(file, context))])];
  const fingerprint = hashFiles(files);
  const build = await cached([fingerprint, 'go'], sandbox, async (draft) => {
    await go(['build', '-o', join(draft, EXECUTABLE)], draft);
  });
  return { command: { argv: [join(build.folder, EXECUTABLE)] }, files, fingerprint, build };
}
