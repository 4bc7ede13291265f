import { expectNoAnswerToEnd, STREAMING_OFF } from '../window/busy-gateway';
import { test } from '../window/fixtures';
import { startRealServer } from './real-server';
import { lacksSshd } from './sshd';
import { addServer } from './window';

test.skip(lacksSshd);

test('“The bot does not answer” ends by itself on a server', async ({ home, ui, open, defer }) => {
  test.setTimeout(900_000);
  const { rig, sshd } = await startRealServer(defer, STREAMING_OFF);
  const { host, port, user, password, hostKey } = sshd;
  await open({ env: home.env });
  await addServer(ui, { host, port, user, password }, hostKey);
  await expectNoAnswerToEnd(ui, rig);
});
