import { type Command, Option } from 'commander';

const EXTENSIONS = { python: 'py', cpp: 'cpp', java: 'java', rust: 'rs', javascript: 'js', typescript: 'ts' };

async function init(id: string, { language }: { language: keyof typeof EXTENSIONS }): Promise<void> {
  await (await import('../support/starter.ts')).writeStarter(id, EXTENSIONS[language]);
}

export function register(program: Command): void {
  program
    .command('init')
    .description('write a starter bot into the current folder')
    .argument('<game>', 'the id of the game')
    .addOption(
      new Option('--language <name>', 'its language').choices(Object.keys(EXTENSIONS)).makeOptionMandatory(),
    )
    .action(init);
}
