// The commands, their options and their help. docs/cli.md is checked against this.
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { APP_VERSION } from '../common/version';
import { adopt, importPack } from './commands/builds';
import { remove, settings, skill } from './commands/extras';
import { activity, backups, diff, doctor } from './commands/inspect';
import { status } from './commands/status';
import { testCard } from './commands/test-card';
import { install, repair, restart, rollback } from './commands/write';
import { Invocation, type Options, type Reply } from './invocation';

const FOOTER = `
TARGET is a bundle, a plugin folder or a state dir. With no TARGET and no --state-dir,
a command acts on the one copy in use.

Examples:
  feishu-patch status                 is the patch on?
  feishu-patch install --restart      patch, restart, and roll back if the bot does not come up
  feishu-patch rollback --restart     back to the original
  feishu-patch doctor                 why do I not see the card?
  feishu-patch [--check | --dry-run] FILE      the shell installer's form

Exit codes: 0 done or nothing to do, 1 refused or failed, 2 wrong usage,
3 an older patch with no way back to the original.`;

const OPTIONS = {
  all: () => new Option('--all', 'act on every copy in use'),
  dryRun: () => new Option('--dry-run', 'try it in memory and write nothing'),
  restart: () => new Option('--restart', 'then restart the gateway and check its health'),
  pack: () => new Option('--pack <id>', 'use an imported pack in place of our patch'),
  backup: () => new Option('--backup <name>', 'restore this backup').conflicts('all'),
  account: () => new Option('--account <id>', 'only this Feishu account'),
  to: () => new Option('--to <open_id>', 'send this person a sample card'),
  people: () => new Option('--people', 'only list whom a sample can go to').conflicts('to'),
  yes: () => new Option('-y, --yes', 'give consent without being asked'),
};

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

export function createProgram(deliver: (reply: Reply) => void): Command {
  const program = new Command('feishu-patch')
    .description('Makes each OpenClaw turn in Feishu one live card, with a safe way back.')
    .version(APP_VERSION, '-V, --version', 'print the version')
    .option('--state-dir <dir>', 'search only this OpenClaw state dir')
    .option('--json', 'print one JSON object, errors included')
    .helpOption('-h, --help', 'print help')
    .helpCommand('help [command]', 'print help for a command')
    .configureHelp({ showGlobalOptions: true, helpWidth: 100 })
    .configureOutput({ outputError() {} })
    .exitOverride()
    .addHelpText('after', FOOTER);

  function command(
    name: string,
    summary: string,
    example: string,
    ...options: (keyof typeof OPTIONS)[]
  ): Command {
    const added = program
      .command(name)
      .description(summary)
      .addHelpText('after', `\nExample:\n  feishu-patch ${example}`);
    for (const key of options) added.addOption(OPTIONS[key]());
    return added;
  }
  const start = (parsed: Command, target?: string) =>
    new Invocation({ ...parsed.optsWithGlobals<Options>(), target });
  const onTarget = (work: (run: Invocation) => Promise<Reply>, added: Command) =>
    added
      .argument('[TARGET]')
      .action(async (target: string | undefined) => deliver(await work(start(added, target))));

  onTarget(status, command('status', 'list the installs and whether each is patched', 'status --json'));
  onTarget(
    install,
    command(
      'install',
      'back up, then patch or update',
      'install --restart',
      'dryRun',
      'restart',
      'all',
      'pack',
      'yes',
    ),
  );
  onTarget(
    rollback,
    command(
      'rollback',
      'restore the original, or a backup',
      'rollback --restart',
      'backup',
      'dryRun',
      'restart',
      'all',
    ),
  );
  onTarget(backups, command('backups', 'list the backups and what each holds', 'backups ~/.openclaw'));
  onTarget(diff, command('diff', 'print what install would change', 'diff > card.patch', 'pack'));
  onTarget(doctor, command('doctor', 'say why the card does not show', 'doctor'));
  onTarget(
    testCard,
    command('test-card', 'try the card on the real Feishu', 'test-card', 'account', 'to', 'people'),
  );
  onTarget(restart, command('restart', 'restart the gateway and check its health', 'restart'));
  onTarget(activity, command('activity', 'list every write, newest first', 'activity'));
  onTarget(adopt, command('adopt', 'check a new build on this computer, and pin it', 'adopt', 'yes'));
  onTarget(
    repair,
    command('repair', 'put back a patch that an update removed, unattended', 'repair --restart', 'restart'),
  );

  command('import', 'add a patch pack, from a folder or a zip', 'import pack.zip --yes', 'yes')
    .argument('<PACK>')
    .action(async (path: string, _, parsed: Command) => deliver(await importPack(start(parsed), path)));
  command('settings', 'show or change the card’s settings', 'settings toolDetail never')
    .argument('[KEY]')
    .argument('[VALUE]')
    .action(async (key: string | undefined, value: string | undefined, _, parsed: Command) =>
      deliver(await settings(start(parsed), key, value)),
    );
  command('skill', 'let the admin ask the bot whether the patch is on', 'skill add')
    .addArgument(new Argument('<add|remove>').choices(['add', 'remove']))
    .action(async (verb: 'add' | 'remove', _, parsed: Command) => deliver(await skill(start(parsed), verb)));
  command('remove', 'roll back, then delete all that we added', 'remove --restart', 'restart', 'all').action(
    async (_, parsed: Command) => deliver(await remove(start(parsed))),
  );
  command('ui', 'serve the window to a browser, on loopback', 'ui --port 8787 --no-open')
    .option('--port <number>', 'listen on this port (default: any free one)', parsePort)
    .option('--no-open', 'only print the address')
    .action(async (_, parsed: Command) =>
      deliver(await (await import('./commands/ui')).ui(parsed.optsWithGlobals())),
    );
  return program;
}
