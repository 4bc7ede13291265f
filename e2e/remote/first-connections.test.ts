// Several admins reach a server at the same moment, and each has to put the command there.
import { appendFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { COMMAND_ENTRY, readCommand } from '../../app/engine/command-copy';
import { AGENT_FOLDER } from '../../app/remote/protocol';
import { json } from '../cli/helpers';
import { ROOT, writeFile } from '../support/home';
import { scratchHome } from '../support/scratch';
import { lacksSshd, startServer } from './sshd';

const ADMINS = 6;
const ROUNDS = 3;
/** Holds each shell until all have signed in, so that none is done before the last begins. */
const WAIT_FOR_ALL = `
: > ~/arrived/$$
until all=(~/arrived/*); [ \${#all[@]} -ge ${ADMINS} ]; do /bin/sleep 0.01; done
`;

it.skipIf(lacksSshd())('serves all who connect at once, with no copy there or a damaged one', async () => {
  const { sshd, home, close } = await startServer();
  onTestFinished(close);
  await home.addPlugin();
  writeFile(join(sshd.home, '.bashrc'), WAIT_FOR_ALL);
  const { id } = await readCommand(ROOT);
  const copies = join(sshd.home, AGENT_FOLDER);
  const reach = ['--ssh', `${sshd.user}@${sshd.host}:${sshd.port}`, '--identity', sshd.keyFile];
  const admins = Array.from({ length: ADMINS }, scratchHome);

  async function expectAllServed() {
    rmSync(join(sshd.home, 'arrived'), { recursive: true, force: true });
    mkdirSync(join(sshd.home, 'arrived'));
    await sshd.own();
    const replies = await Promise.all(
      admins.map((admin) => json(admin, ...reach, '--host-key', sshd.hostKey, 'status')),
    );
    expect(replies.map(({ error, installs }) => error ?? installs.length)).toEqual(admins.map(() => 1));
    expect(readdirSync(copies)).toEqual([id]);
    expect((await readCommand(join(copies, id))).id).toBe(id);
  }

  for (let round = 0; round < ROUNDS; round++) {
    rmSync(copies, { recursive: true, force: true });
    await expectAllServed();
  }
  appendFileSync(join(copies, id, COMMAND_ENTRY), '// Altered.\n');
  await expectAllServed();
});
