import { dirname, resolve } from 'node:path';
import { type Command, installationAt, installationOf } from '../sandbox.ts';
import {
  type BuildContext,
  captures,
  hashFiles,
  refuseUtf16,
  sandboxWith,
  withLocalFiles,
} from '../sources.ts';
import { askTool, findTool, type Program, runTool } from '../toolchain.ts';

/** On one line, since the launcher may be a .bat file. */
const WHERE = [
  'import sys',
  'sys.path = list(filter(None, sys.path))',
  'import json, site',
  'print(json.dumps([sys.executable, site.getuserbase(), site.getusersitepackages(), sys.prefix, sys.base_prefix]))',
].join('; ');

/** Finds what would end the bot before its first line. NumPy, pandas and SciPy are installed on CodinGame. */
const CHECK = `
import sys
sys.path = [folder for folder in sys.path if folder]
import ast, importlib.util, os, tokenize, traceback
path = sys.argv[1]
data = open(path, "rb").read()
try:
    compile(data, path, "exec")
    with tokenize.open(path) as source:
        statements = ast.parse(source.read()).body
except (SyntaxError, ValueError) as error:
    advice = "" if data.decode("utf-8", "ignore").encode() == data else "The file is not UTF-8. Save it as UTF-8."
    sys.exit("".join(traceback.format_exception_only(type(error), error)) + advice)
sys.path.append(os.path.dirname(os.path.abspath(path)))
names = [alias.name for node in statements if isinstance(node, ast.Import) for alias in node.names]
names += [node.module or "" for node in statements if isinstance(node, ast.ImportFrom)]
for name in sorted({name.split(".")[0] for name in names} & {"numpy", "pandas", "scipy"}):
    if b"sys.path" not in data and not importlib.util.find_spec(name):
        sys.exit("It imports %s, which is not installed. Run: %s -m pip install %s" % (name, sys.executable, name))
`;

/** Every file that the imports in a Python source could mean. */
function* importsIn(text: string, root: string): Generator<string> {
  const statements = text.matchAll(/^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm);
  for (const [, dots = '', from = '', names = ''] of statements) {
    for (const name of captures(names, /(?:^|[(,])\s*([\w.*]+)/g)) {
      let module = './' + '../'.repeat(Math.max(0, dots.length - 1));
      for (const part of `${from}.${name}`.split('.').filter(Boolean)) {
        for (const file of [`${module}${part}.py`, `${module}${part}/__init__.py`])
          yield* [file, resolve(root, file)];
        module += `${part}/`;
      }
    }
  }
}

export function findPythonFiles(path: string, context: BuildContext, root = dirname(path)): string[] {
  return withLocalFiles(path, context, (text) => importsIn(text, root));
}

/** The interpreter that a launcher starts, with its libraries. */
export async function findPython(path: string, launcher: string): Promise<Command> {
  const answer = await askTool(path, [launcher, '-c', WHERE]);
  const [python, userBase, userPackages, ...roots] = JSON.parse(answer) as [
    string,
    string,
    string,
    ...string[],
  ];
  const reads = [...installationOf(python), ...roots.flatMap(installationAt), userPackages];
  return { argv: [python], reads, env: { PYTHONUSERBASE: userBase } };
}

export async function buildPython(path: string, context: BuildContext): Promise<Program> {
  const files = findPythonFiles(path, context);
  files.forEach(refuseUtf16);
  const launcher = findTool(path, process.platform === 'win32' ? ['py', 'python'] : ['python3', 'python']);
  const python = await findPython(path, launcher);
  const withArguments = (...args: string[]): Command => ({
    ...python,
    argv: [...python.argv, '-u', '-X', 'utf8', ...args],
  });
  await runTool(path, withArguments('-c', CHECK, path), sandboxWith(context, files));
  return { command: withArguments(resolve(path)), files, fingerprint: hashFiles(files) };
}
