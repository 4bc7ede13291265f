import type { GatewayState, Install } from '../../manager/api';
import { NOTHING_FOUND, scanJson, whereWeLooked, type Invocation, type Reply } from '../invocation';
import { commandFor, noteLines, toNote } from '../outcome';
import { print, printTable, warn, type Colour } from '../terminal';

const GATEWAY: Record<GatewayState, string> = {
  live: 'live: it runs the patch',
  'restart-needed': 'restart needed',
  running: 'running',
  unknown: 'cannot tell',
  'not-running': 'not running',
};

const COLOURS: Record<Install['status'], Colour> = {
  patched: 'green',
  pristine: 'bold',
  outdated: 'yellow',
  unknown: 'red',
};

function patchOf({ patch, lost, published, support }: Install): string {
  if (lost) return 'none: an update removed it';
  if (patch?.by === 'us') return `revision ${patch.revision}`;
  if (patch) return patch.by === 'pack' ? `from the pack ${patch.name}` : 'the shell installer’s';
  return published && !support ? 'none: a published release, not yet checked here' : 'none';
}

function showInstall(install: Install, where: string[]): void {
  const { profile, version, status, active, inactiveReason, support, packs, lastTurn, next } = install;
  const use = active === false ? `  (not in use: ${inactiveReason})` : active ? '' : '  (may be in use)';
  print(['bold', profile], `  @openclaw/feishu ${version}  `, [COLOURS[status], status], ['dim', use]);
  const rows: [string, string | false | null | undefined][] = [
    ['bundle', install.bundle],
    ['sha256', install.sha256],
    ['patch', patchOf(install)],
    ['support', support && (support === 'tested' ? 'tested by us' : 'checked on this computer')],
    ['packs', packs.map(({ id, name }) => `${name} (--pack ${id})`).join(', ')],
    ['gateway', active !== false && install.stateDir && GATEWAY[install.gateway]],
    ['last turn', lastTurn && `${new Date(lastTurn.at).toLocaleString()}, ${lastTurn.calls} Feishu calls`],
    [
      'note',
      install.locked ? 'another program is changing it' : !install.writable && 'its folder is not writable',
    ],
    ['next', active !== false && next !== 'rollback' && (commandFor(next, where) ?? 'feishu-patch doctor')],
  ];
  printTable(
    rows.filter((row): row is [string, string] => Boolean(row[1])),
    '  ',
  );
}

export async function status(run: Invocation): Promise<Reply> {
  const scan = await run.scan();
  return {
    json: scanJson(scan),
    show() {
      if (scan.installs.length === 0) {
        return print(
          `${NOTHING_FOUND.message}\n${whereWeLooked(scan)}\n${NOTHING_FOUND.next}\n  ${NOTHING_FOUND.command}`,
        );
      }
      for (const [index, install] of scan.installs.entries()) {
        if (index > 0) print();
        showInstall(install, run.where(install));
      }
      for (const { packageName, path } of scan.lookAlikes)
        warn(`Also found, and cannot be patched: ${packageName} in ${path}`);
      for (const advice of scan.warnings) warn(...noteLines(['yellow', 'warning:'], toNote(advice)));
    },
  };
}
