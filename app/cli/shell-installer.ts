// The shell installer's command form, with the lines and exit codes that its users' scripts expect.
import { basename, dirname, join } from 'node:path';
import { isFile } from '../common/read';
import { OUR_PATCH } from '../common/patch-id';
import { createManager, testedVersions } from '../manager';
import type { Install, Manager } from '../manager/api';
import { ROOT } from './invocation';
import { forceEnglish } from './language';
import { commandFor, EXIT, usageError, CommandError, errorFor, unwrap } from './outcome';
import { print, warn } from './terminal';

type Mode = 'check' | 'dry-run' | 'apply';

/** True of `--check FILE` and of a bare path, but not of a mistyped command. */
export function isShellInstallerForm(args: string[], commands: string[]): boolean {
  const end = args.indexOf('--');
  const head = end < 0 ? args : args.slice(0, end);
  if (head.some((arg) => commands.includes(arg) || /^(-h|--help|-V|--version)$/.test(arg))) return false;
  if (end >= 0 || head.includes('--check')) return true;
  if (head.some((arg) => /^--(json|state-dir|ssh)/.test(arg))) return false;
  return head.some((arg) => arg === '--dry-run' || /[\\/.]/.test(arg) || isFile(arg));
}

function parse(args: string[]): { mode: Mode; file: string } {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const flags = args.slice(0, end).filter((arg) => arg.startsWith('-'));
  const files = args.filter((arg, index) => index > end || (index < end && !arg.startsWith('-')));
  const refuse = (code: string, message: string) =>
    new CommandError({ code, message, next: 'The form is: feishu-patch [--check | --dry-run] FILE' });
  const bad = flags.find((flag) => flag !== '--check' && flag !== '--dry-run');
  if (bad) throw refuse('bad-option', `unknown option: ${bad}.`);
  const [file] = files;
  if (file === undefined) throw usageError('No target was given.');
  if (files.length > 1)
    throw usageError(`${files.length} targets were given. Name one, or use install --all.`);
  if (!isFile(file)) throw refuse('not-a-file', `not a file: ${file}.`);
  return {
    mode: flags.includes('--check') ? 'check' : flags.includes('--dry-run') ? 'dry-run' : 'apply',
    file,
  };
}

/** Our own earlier patches need no backup: the original is inside them. */
async function pristineSource(
  manager: Manager,
  { id, bundle, canRollBack, sha256: seen }: Install,
): Promise<string> {
  if (!canRollBack) return 'missing';
  const dryRunResult = await manager.rollback({ id, seen, dryRun: true });
  const backups = await unwrap(manager.backups({ id }));
  const found = backups.find((backup) =>
    dryRunResult.ok ? backup.sha256 === dryRunResult.value.after : backup.kind === 'original',
  );
  return found ? join(dirname(bundle), found.name) : 'embedded';
}

async function check(manager: Manager, install: Install, target: string): Promise<number> {
  const { version, sha256, canRollBack, situation } = install;
  // A published release is patched like any other: the compatibility check is one of the steps.
  const status = install.status === 'unknown' && install.published ? 'pristine' : install.status;
  if (status === 'unknown') {
    print(`status=unknown sha256=${sha256} target=${target}`);
    warn(`known builds: ${testedVersions(ROOT).join(' ')}`);
  } else if (status === 'outdated') {
    const upgradeFields = `upgradable=${canRollBack} pristine_backup=${await pristineSource(manager, install)}`;
    print(`status=patched version=${version} outdated=true ${upgradeFields} target=${target}`);
  } else {
    print(`status=${status} version=${version} target=${target}`);
    if (status === 'patched') print(`already patched (plugin build ${version}; ${target})`);
  }
  if (situation.kind === 'unchecked')
    warn(
      `If this is a published release, patching checks it first. Otherwise: ${commandFor('adopt', [target])}`,
    );
  return status === 'unknown' ? EXIT.failed : EXIT.done;
}

async function apply(manager: Manager, install: Install, target: string, dryRun: boolean): Promise<number> {
  const { id, sha256: seen, version, status, bundle, defaultPatch } = install;
  const source = status === 'outdated' ? await pristineSource(manager, install) : null;
  const subject = `version=${version} target=${target}`;
  const result = await manager.install({ id, seen, dryRun });
  if (!result.ok) {
    if (dryRun && result.problem.code === 'no-original') {
      print(`would fail: ${subject} reason=no pristine backup (reinstall the plugin, then re-run)`);
    }
    throw errorFor(result.problem, [target]);
  }
  const { before, after, backup, pruned } = result.value;
  const beside = (name: string) => join(dirname(bundle), name);
  const patch = `patch=${defaultPatch === OUR_PATCH ? join(ROOT, 'patches', 'payload.js') : `pack:${defaultPatch}`}`;
  if (before === after) print(`already patched (plugin build ${version}; ${target})`);
  else if (dryRun && source) print(`would upgrade (rebase) ${subject} pristine_backup=${source} ${patch}`);
  else if (dryRun) print(`would patch (pristine) ${subject} ${patch}`);
  else {
    if (backup) print(`backup: ${beside(backup)}`);
    if (source) print(`restoring pristine ${version} from ${basename(source)}`);
    print(`applying ${source ? 'rebase' : 'pristine'} for plugin build ${version}`);
    for (const name of pruned) print(`pruned backup: ${beside(name)}`);
    print(`patched OK: ${target}\nsha256: ${after}\nRestart the gateway for the change to take effect.`);
  }
  return EXIT.done;
}

export async function runShellInstallerForm(args: string[]): Promise<number> {
  forceEnglish();
  const { mode, file } = parse(args);
  const manager = createManager({ root: ROOT, bundle: file });
  const { installs, warnings } = await unwrap(manager.scan({}));
  const [install] = installs;
  const unreadable = warnings.at(-1);
  if (!install)
    throw unreadable ? errorFor({ ...unreadable, changed: false }) : usageError(`${file} cannot be read.`);
  return mode === 'check' ? check(manager, install, file) : apply(manager, install, file, mode === 'dry-run');
}
