// Bundles in a sandbox. esbuild follows imports, links and source maps wherever they lead.
import { messageOf } from '../../../formats/errors.ts';
import { bundle, type Format } from './bundle.ts';

const [path = '', ...formats] = process.argv.slice(2);
const result = await bundle(path, formats as Format[]).catch((error: unknown) => ({
  error: messageOf(error),
}));
process.stdout.write(JSON.stringify(result));
