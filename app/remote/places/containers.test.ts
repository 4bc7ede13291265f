import { expect, it } from 'vitest';
import { HELPER_LABEL, openClawContainers } from './containers';

const NOW = Date.parse('2027-01-01T12:00:00Z');
const mount = (Source, Destination = '/home/node/.openclaw') => ({
  Type: 'bind',
  Source,
  Destination,
  RW: true,
});
const inspected = (name, more = {}) => ({
  id: Buffer.from(name).toString('hex'),
  name: `/${name}`,
  imageId: 'sha256:ab',
  image: 'ghcr.io/openclaw/openclaw:latest',
  user: 'node',
  workDir: '/app',
  labels: null,
  path: 'node',
  args: ['dist/index.js', 'gateway'],
  status: 'running',
  startedAt: '2027-01-01T11:59:55Z',
  restarts: 0,
  autoRemove: false,
  mounts: [mount(`/srv/${name}`)],
  ports: null,
  env: ['='],
  ...more,
});
const placesOf = (...containers) => openClawContainers(containers, NOW).map(({ place }) => place);

it('keeps one container for each state dir, and none that only works for a bot', () => {
  const shared = [mount('/srv/gateway')];
  const found = placesOf(
    inspected('cli', { args: ['dist/index.js'], mounts: shared }),
    inspected('earlier', { status: 'exited', mounts: shared }),
    inspected('gateway'),
    inspected('sandbox', { image: 'openclaw-sandbox:slim', mounts: [] }),
    inspected('helper', { labels: { [HELPER_LABEL]: '1' } }),
    inspected('custom', {
      image: 'ours',
      mounts: [mount('/d', '/data')],
      env: ['OPENCLAW_STATE_DIR=/data/s'],
    }),
    { name: 'not a container' },
  );
  expect(found).toMatchObject([
    { name: 'custom', folder: '/data/s/.feishu-patch-manager' },
    { name: 'gateway' },
  ]);
});

it.each([
  [{}, false],
  [{ restarts: 9, startedAt: '2027-01-01T11:00:00Z' }, false],
  [{ restarts: 9 }, true],
  [{ status: 'restarting' }, true],
  [{ status: 'exited' }, true],
])('with %j, uses a helper: %s', (state, isHelper) => {
  expect(placesOf(inspected('bot', state))).toMatchObject([{ isHelper }]);
});

it('takes the image’s container over a backup’s, and restarts only a gateway that would come back', () => {
  const script = { path: '/entrypoint.sh', args: [] };
  const found = placesOf(
    inspected('backup', { ...script, image: 'restic', mounts: [mount('/srv/bot')] }),
    inspected('bot', script),
    inspected('dashboard', { ...script, image: 'panel' }),
    inspected('quadlet', { labels: { PODMAN_SYSTEMD_UNIT: 'openclaw.service' } }),
    inspected('temporary', { autoRemove: true }),
  );
  expect(Object.fromEntries(found.map(({ name, canRestart }) => [name, canRestart]))).toEqual({
    bot: true,
    dashboard: false,
    quadlet: false,
    temporary: false,
  });
});

it('passes on the arguments that say which gateway it is, and no token', () => {
  const args = ['-c', 'node dist/index.js --profile sales gateway --token s3cret --port 19000'];
  expect(placesOf(inspected('bot', { path: 'sh', args }))[0].argv).toEqual([
    ...['/app/dist/index.js', '/app/openclaw.mjs'],
    ...['--profile', 'sales', 'gateway', '--port', '19000'],
  ]);
});
