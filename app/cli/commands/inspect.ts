// The commands that look at one install more closely. None of them writes.
import { actionWords, outcomeWords } from '../../manager/activity-words';
import { nameOfActor } from '../../manager/operation-words';
import type { Invocation, CommandOutput } from '../invocation';
import { activityJson, backupsJson, diffJson } from '../json';
import { translate, t } from '../language';
import { print, printTable, warn, timeOf } from '../terminal';

export async function backups(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleInstall();
  const found = await run.unwrapFor(install, run.manager.backups({ id: install.id }));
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

export async function diff(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleInstall();
  const preview = await run.unwrapFor(
    install,
    run.manager.preview({ id: install.id, patchId: run.options.pack }),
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

export async function activity(run: Invocation): Promise<CommandOutput> {
  const install = await run.singleStateDir();
  const entries = await run.unwrapFor(install, run.manager.activity({ id: install.id }));
  const rows = entries.map((entry) => [
    timeOf(entry.at),
    translate(actionWords(entry)),
    translate(outcomeWords(entry)),
    entry.by ? translate(nameOfActor(entry.by)) : '',
    [entry.before, entry.after].flatMap((hash) => hash?.slice(0, 12) ?? []).join(' -> '),
  ]);
  return {
    json: activityJson(entries),
    show: () =>
      rows.length > 0 ? printTable(rows) : print(t('Nothing has been written yet.', '还没有任何记录。')),
  };
}
