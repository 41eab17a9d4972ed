import { existsSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { decodeText } from '../../../formats/text.ts';
import { aboutFile, readBytes } from '../files.ts';
import { cached, hashOf } from './build-cache.ts';
import { buildScript } from './script.ts';
import { compileError, type Program, runTool } from './toolchain.ts';

const EXECUTABLE = process.platform === 'win32' ? 'bot.exe' : 'bot';

function sourceText(path: string): string {
  const bytes = readBytes(path);
  return aboutFile(path, () => decodeText(bytes));
}

/** A source file and the local files that it pulls in, all of which decide whether a build is still good. */
function withLocalFiles(path: string, candidates: (text: string, from: string) => string[]): string[] {
  const files = new Set([resolve(path)]);
  for (const file of files) {
    const found = candidates(sourceText(file), file).map((name) => resolve(dirname(file), name));
    for (const other of found) if (existsSync(other)) files.add(other);
  }
  return [...files];
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, name]) => name!);
}

function fingerprintOf(files: readonly string[]): string {
  return hashOf(files.map((file) => readBytes(file)));
}

const PYTHON_CHECK = `
import sys, traceback
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
print(sys.executable)`;

/** Every file that the imports in a Python source could mean. */
function pythonImports(text: string): string[] {
  const statements = text.matchAll(/^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm);
  return [...statements].flatMap(([, dots = '', from = '', names = '']) =>
    captures(names, /(?:^|[(,])\s*([\w.*]+)/g).flatMap((name) => {
      const parts = `${from}.${name}`.split('.').filter(Boolean);
      const modules = parts.map(
        (_, last) => '../'.repeat(Math.max(0, dots.length - 1)) + parts.slice(0, last + 1).join('/'),
      );
      return modules.flatMap((module) => [`${module}.py`, `${module}/__init__.py`]);
    }),
  );
}

async function buildPython(path: string): Promise<Program> {
  const names = process.platform === 'win32' ? ['py', 'python'] : ['python3', 'python'];
  // Asking for the real interpreter spares each match the start-up time of a version manager's shim.
  const python = (await runTool(path, names, ['-c', PYTHON_CHECK, path])).trim();
  const files = withLocalFiles(path, (text) =>
    pythonImports(text).flatMap((name) => [name, resolve(dirname(path), name)]),
  );
  return { argv: [python, '-u', '-X', 'utf8', resolve(path)], files, fingerprint: fingerprintOf(files) };
}

/** Many CodinGame bots print without flushing, which on a pipe would never reach us. */
const CPP_PRELUDE = `#include <cstdio>
#ifdef _WIN32
static const int lineBuffered = std::setvbuf(stdout, nullptr, _IONBF, 0);
#else
static const int lineBuffered = std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
#endif
`;

async function buildCpp(path: string): Promise<Program> {
  const files = withLocalFiles(path, (text) => captures(text, /^\s*#\s*include\s*"([^"]+)"/gm));
  const fingerprint = fingerprintOf(files);
  const compilers = process.env.CXX ? [process.env.CXX] : ['g++', 'clang++'];
  const flags = ['-std=gnu++20', '-O2', '-g', '-pthread'];
  const folder = await cached(hashOf([fingerprint, CPP_PRELUDE, ...compilers, ...flags]), async (draft) => {
    const prelude = join(draft, 'prelude.cpp');
    writeFileSync(prelude, CPP_PRELUDE);
    await runTool(path, compilers, [...flags, prelude, files[0]!, '-o', join(draft, EXECUTABLE)]);
  });
  return { argv: [join(folder, EXECUTABLE)], files, fingerprint };
}

async function buildRust(path: string): Promise<Program> {
  const files = withLocalFiles(path, (text, from) =>
    captures(text, /^\s*(?:pub\S*\s+)?mod\s+(\w+)\s*;/gm).flatMap((name) =>
      ['.', basename(from, '.rs')].flatMap((folder) => [`${folder}/${name}.rs`, `${folder}/${name}/mod.rs`]),
    ),
  );
  const fingerprint = fingerprintOf(files);
  const flags = ['--edition', '2021', '-O', '--crate-name', 'bot'];
  const folder = await cached(hashOf([fingerprint, 'rustc', ...flags]), async (draft) => {
    await runTool(path, ['rustc'], [...flags, files[0]!, '-o', join(draft, EXECUTABLE)]);
  });
  return { argv: [join(folder, EXECUTABLE)], files, fingerprint };
}

/** The top-level class that holds `main`, and the name that javac demands for the file. */
function javaNames(path: string, text: string): { mainClass: string; fileName: string } {
  const code = text.replace(/"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])*'|\/\/.*|\/\*[^]*?\*\//g, ' ');
  const tokens =
    /[{}]|\b(public\s+(?:\w+\s+)*?)?(?:class|enum|interface|record)\s+([\w$]+)|\bvoid\s+main\s*\(/g;
  let depth = 0;
  let current: string | undefined;
  let mainClass: string | undefined;
  let publicClass: string | undefined;
  for (const [token, isPublic, name] of code.matchAll(tokens)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1;
    else if (name && depth === 0) [current, publicClass] = [name, isPublic ? name : publicClass];
    else if (!name && depth === 1 && mainClass !== 'Player') mainClass = current;
  }
  if (!mainClass) throw compileError(path, 'No class in it has a main method.');
  const [packageName] = captures(code, /^\s*package\s+([\w.]+)/gm);
  return {
    mainClass: packageName ? `${packageName}.${mainClass}` : mainClass,
    fileName: publicClass ?? mainClass,
  };
}

async function buildJava(path: string): Promise<Program> {
  const text = sourceText(path);
  const { mainClass, fileName } = javaNames(path, text);
  const fingerprint = fingerprintOf([path]);
  const folder = await cached(hashOf([fingerprint, 'javac']), async (draft) => {
    const copy = join(draft, `${fileName}.java`);
    writeFileSync(copy, text);
    await runTool(path, ['javac'], ['-encoding', 'UTF-8', '-d', draft, copy]).catch((error: Error) => {
      throw Object.assign(error, { message: error.message.replaceAll(copy, path) });
    });
  });
  const flags = ['-XX:+UseSerialGC', '-XX:-UsePerfData', '-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8'];
  return { argv: ['java', ...flags, '-cp', folder, mainClass], files: [resolve(path)], fingerprint };
}

/** By the extension of a source file, what makes a program of it. */
export const LANGUAGES: ReadonlyMap<string, (path: string) => Promise<Program>> = new Map([
  ['.py', buildPython],
  ['.js', buildScript],
  ['.mjs', buildScript],
  ['.cjs', buildScript],
  ['.ts', buildScript],
  ['.cpp', buildCpp],
  ['.cc', buildCpp],
  ['.java', buildJava],
  ['.rs', buildRust],
]);
