import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../build-cache.ts';
import { installationOf } from '../sandbox.ts';
import {
  type BuildContext,
  captures,
  hashFiles,
  refuseUtf16,
  sandboxWith,
  sourceText,
  withLocalFiles,
} from '../sources.ts';
import { EXECUTABLE, findTool, type Program, runTool } from '../toolchain.ts';

/** Many CodinGame bots print without flushing, which on a pipe would never reach us. */
const PRELUDE = `#include <stdio.h>
__attribute__((constructor)) static void flushEachLine(void) {
#ifdef _WIN32
  setvbuf(stdout, NULL, _IONBF, 0);
#else
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
}
`;

/** CodinGame's gcc warns of these, and newer compilers refuse them. */
const OLD_C = [
  'implicit-function-declaration',
  'implicit-int',
  'int-conversion',
  'incompatible-pointer-types',
];

/** Stands in for GCC's <bits/stdc++.h> where the library has none, as on macOS. */
const ALL_HEADERS =
  `algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv cfloat charconv chrono
  cinttypes climits clocale cmath compare complex concepts condition_variable csetjmp csignal cstdarg cstddef cstdint
  cstdio cstdlib cstring ctime cwchar cwctype deque exception filesystem format forward_list fstream functional future
  initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map memory memory_resource mutex
  new numbers numeric optional ostream queue random ranges ratio regex scoped_allocator semaphore set shared_mutex
  source_location span sstream stack stdexcept streambuf string string_view system_error thread tuple type_traits
  typeindex typeinfo unordered_map unordered_set utility valarray variant vector version`
    .split(/\s+/)
    .map((name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`)
    .join('');

/** CodinGame's. Only Linux keeps `dl` and `crypt` apart, and may lack the second, so it is linked only where it is used. */
function librariesFor(files: readonly string[]): string[] {
  if (process.platform !== 'linux') return ['-lm'];
  const usesCrypt = files.some((file) => /\bcrypt(_\w+)?\s*\(/.test(sourceText(file)));
  return ['-lm', '-ldl', ...(usesCrypt ? ['-lcrypt'] : [])];
}

async function compile(
  path: string,
  context: BuildContext,
  compilers: string[],
  dialect: string[],
): Promise<Program> {
  const files = withLocalFiles(path, context, (text) => captures(text, /^[ \t]*#\s*include\s*"([^"]+)"/gm));
  files.forEach(refuseUtf16);
  const sandbox = sandboxWith(context, files);
  const fingerprint = hashFiles(files);
  const flags = [...dialect, '-O2', '-g', '-pthread'];
  const build = await cached([fingerprint, PRELUDE, ...compilers, ...flags], sandbox, async (draft) => {
    const prelude = join(draft, 'prelude.c');
    writeFileSync(prelude, PRELUDE);
    const compiler = findTool(path, compilers);
    mkdirSync(join(draft, 'bits'));
    writeFileSync(join(draft, 'bits/stdc++.h'), ALL_HEADERS);
    const output = ['-o', join(draft, EXECUTABLE), ...librariesFor(files)];
    const argv = [compiler, ...flags, '-idirafter', draft, prelude, files[0]!, ...output];
    await runTool(path, { argv, reads: installationOf(compiler), writes: draft }, sandbox);
  });
  return { command: { argv: [join(build.folder, EXECUTABLE)] }, files, fingerprint, build };
}

export function buildC(path: string, context: BuildContext): Promise<Program> {
  const dialect = ['-x', 'c', '-std=gnu17', ...OLD_C.map((name) => `-Wno-error=${name}`)];
  return compile(path, context, process.env.CC ? [process.env.CC] : ['gcc', 'clang'], dialect);
}

export function buildCpp(path: string, context: BuildContext): Promise<Program> {
  const dialect = ['-x', 'c++', '-std=gnu++20'];
  return compile(path, context, process.env.CXX ? [process.env.CXX] : ['g++', 'clang++'], dialect);
}
