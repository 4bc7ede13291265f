import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { scratchHome } from '../../e2e/support/scratch';
import { idOfServer, machineIdOf, ServerStore } from './store';

it('opens a file of version 1 whole, and ties each secret to what it was typed for', async () => {
  const { path } = scratchHome();
  const [bot, root, plain] = [
    { host: 'NAS', port: 2222, user: 'bot', lastSeen: 1 },
    { host: 'cloud', port: 22, user: 'root', keyFile: '~/key.pem', lastSeen: 2 },
    { host: 'cloud', port: 22, user: 'bot', lastSeen: 3 },
  ];
  const servers = [
    { ...bot, needsPassword: true, sealedPassword: '#1' },
    { ...root, needsPassword: true },
    { ...plain, needsPassword: false },
  ];
  const hostKeys = [{ host: 'nas', port: 2222, fingerprint: 'SHA256:nas' }];
  const file = writeFile(join(path, 'servers.json'), JSON.stringify({ version: 1, servers, hostKeys }));
  const password = { kind: 'password', name: 'bot@NAS:2222', hostKey: 'SHA256:nas' };
  const expected = [
    { ...bot, secrets: [{ purpose: password, sealed: '#1' }] },
    { ...root, secrets: [{ purpose: { kind: 'passphrase', name: '~/key.pem' } }] },
    plain,
  ];
  const store = new ServerStore(path);
  expect(store.list()).toEqual(expected);
  expect(idOfServer(bot)).toBe(machineIdOf('bot', 'nas', 2222));

  await store.trust(bot, 'SHA256:reinstalled');
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({ version: 2 });
  expect(store.list()).toEqual(expected);
});

it('deletes a host’s key with the last server that needs it, and keeps one that only the command uses', async () => {
  const store = new ServerStore(scratchHome().path);
  const [jump, a, b, other] = ['jump', 'a', 'b', 'other'].map((host) => ({ host, port: 22 }));
  const known = () => [jump, a, b, other].flatMap((endpoint) => store.hostKeyOf(endpoint) ?? []);
  for (const endpoint of [jump, a, b, other]) await store.trust(endpoint, endpoint.host);
  await store.save({ host: 'first', route: [jump, a] });
  await store.save({ host: 'second', route: [jump, b] });
  await store.forget({ host: 'first' });
  expect(known()).toEqual(['jump', 'b', 'other']);
  await store.forget({ host: 'second' });
  expect(known()).toEqual(['other']);
});
