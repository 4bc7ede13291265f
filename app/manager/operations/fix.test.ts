import { lstatSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { value } from '../../../e2e/support/manager';
import { mockGateway, printed } from '../../../e2e/support/mock-gateway';

it('undoes a fix to the very bytes of a config that is a link, and leaves it one', async () => {
  const { manager, commands, inUse } = await mockGateway();
  const { id, stateDir } = await inUse();
  const [link, file] = [join(stateDir, 'openclaw.json'), join(stateDir, 'kept-in-git.json')];
  const mended = readFileSync(link, 'utf8');
  const saved = JSON.stringify(
    { ...JSON.parse(mended), messages: { visibleReplies: 'message_tool' } },
    null,
    3,
  );
  renameSync(link, file);
  symlinkSync(file, link);
  writeFileSync(file, saved);
  commands['config set'] = () => {
    writeFileSync(file, mended);
    return printed({});
  };

  const { fix } = (await inUse()).situation.findings.find(({ code }) => code === 'message-tool');
  const { name } = await value(manager.fix({ id, fixId: fix.id, consent: true }));
  await value(manager.undoFix({ id, name }));
  expect([lstatSync(link).isSymbolicLink(), readFileSync(file, 'utf8')]).toEqual([true, saved]);
});
