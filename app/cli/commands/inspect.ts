// The commands that look at one install more closely. None of them writes.
import { nameOfActor } from '../../manager/operation-words';
import type { Invocation, Reply } from '../invocation';
import { activityJson, backupsJson, diffJson } from '../json';
import { say, t } from '../language';
import { print, printTable, warn } from '../terminal';

const timeOf = (at: number) => new Date(at).toLocaleString('sv');

export async function backups(run: Invocation): Promise<Reply> {
  const install = await run.one();
  const found = await run.valueFor(install, run.manager.backups({ id: install.id }));
  const rows = found.map(({ name, at, kind, version }) => [
    name,
    timeOf(at),
    `${kind.replace('-', ' ')} ${version ?? ''}`,
  ]);
  return {
    json: backupsJson(install, found),
    show: () =>
      rows.length > 0
        ? printTable(rows)
        : print(t('There are no backups yet. Each write makes one.', '还没有备份。每次写入都会先备份。')),
  };
}

export async function diff(run: Invocation): Promise<Reply> {
  const install = await run.one();
  const preview = await run.valueFor(
    install,
    run.manager.preview({ id: install.id, packId: run.options.pack }),
  );
  return {
    json: diffJson(install, preview),
    // Written as it is: `patch` must get every byte.
    show: () =>
      preview.diff
        ? process.stdout.write(preview.diff)
        : warn(t('Already patched: install would change nothing.', '已经装好：install 不会做任何更改。')),
  };
}

export async function activity(run: Invocation): Promise<Reply> {
  const install = await run.oneStateDir();
  const entries = await run.valueFor(install, run.manager.activity({ id: install.id }));
  const rows = entries.map(({ at, action, outcome, before, after, discarded, by }) => [
    timeOf(at),
    discarded ? `${action} (${discarded})` : action,
    outcome,
    by ? say(nameOfActor(by)) : '',
    [before, after].flatMap((hash) => hash?.slice(0, 12) ?? []).join(' -> '),
  ]);
  return {
    json: activityJson(entries),
    show: () =>
      rows.length > 0 ? printTable(rows) : print(t('Nothing has been written yet.', '还没有任何记录。')),
  };
}
