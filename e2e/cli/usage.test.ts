import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT, writeFile } from '../support/home';
import { scratchHome } from '../support/scratch';
import { patchWithEarlierRevision } from '../window/states';
import { json } from './helpers';

it.each([
  '',
  'instal',
  'install --nope',
  'status one two',
  'rollback --backup',
  'import',
  'skill frob',
  'settings colour',
  'settings language fr',
  'ui --port 99999',
])('answers "%s" with exit code 2, as JSON if asked', async (line) => {
  const { exitCode, stdout } = await scratchHome().cli('--json', ...line.split(' ').filter(Boolean));
  expect({ exitCode, ...JSON.parse(stdout) }).toMatchObject({
    exitCode: 2,
    error: { code: 'usage', message: expect.any(String) },
  });
});

it('prints its version', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await scratchHome().cli('--version')).toMatchObject({ exitCode: 0, stdout: `${version}\n` });
});

it('says where it looked when it finds nothing', async () => {
  const home = scratchHome();
  expect(await home.cli('status')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining(join(home.path, '.openclaw')),
  });
  expect(await json(home, 'install')).toMatchObject({ exitCode: 1, error: { code: 'no-install' } });
  for (const path of ['nowhere', '']) {
    expect(await json(home, 'install', '--state-dir', path)).toMatchObject({
      exitCode: 1,
      error: { code: 'not-found' },
    });
  }
});

it('sends no colour down a pipe, nor the control characters of a version string', async () => {
  const home = scratchHome();
  const { root } = await home.addPlugin();
  writeFile(join(root, 'package.json'), JSON.stringify({ name: '@openclaw/feishu', version: '1\u001b[2J' }));
  const { stdout } = await home.cli('status');
  expect(stdout).toContain('1\\x1b[2J');
  expect(stdout).not.toContain('\u001b');
});

it('tells of toolDetail at the first install only', async () => {
  const home = scratchHome();
  await home.addPlugin();
  expect((await home.cli('install')).stdout).toContain('toolDetail');
  await home.cli('rollback');
  expect((await home.cli('install')).stdout).not.toContain('toolDetail');
});

it('keeps to the bot that was named in the command that it suggests', async () => {
  const home = scratchHome();
  const { stateDir } = await home.addPlugin({ stateDir: 'elsewhere' });
  expect((await home.cli('install', '--state-dir', stateDir)).stdout).toContain(
    'toolDetail never --state-dir',
  );
});

describe('settings', () => {
  async function withSettings(content) {
    const home = scratchHome();
    const folder = join((await home.addPlugin()).stateDir, 'feishu-patch');
    return { home, folder, file: writeFile(join(folder, 'settings.json'), content) };
  }

  it('changes one key and keeps the others, known or not', async () => {
    const { home, file } = await withSettings(
      Buffer.from('\uFEFF{"version":1,"language":"en","note":"mine"}', 'utf16le'),
    );
    expect(await json(home, 'settings', 'panel', 'timeline')).toMatchObject({ changed: true });
    expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
      version: 1,
      language: 'en',
      toolDetail: 'direct-only',
      panel: 'timeline',
      note: 'mine',
    });
    expect((await home.cli('settings', 'panel')).stdout).toBe('timeline\n');
  });

  it('on an outdated card, names the chosen settings and the command that updates', async () => {
    const home = scratchHome();
    patchWithEarlierRevision(await home.addPlugin());
    expect(await json(home, 'settings')).toMatchObject({ needsUpdate: [] });
    expect((await home.cli('settings', 'language', 'en')).stdout).toContain('install --restart');
    expect(await json(home, 'settings')).toMatchObject({ needsUpdate: ['language'] });
    await home.cli('install');
    expect(await json(home, 'settings', 'pace', 'economy')).toMatchObject({ needsUpdate: [] });
  });

  it('sets a broken file aside', async () => {
    const { home, folder } = await withSettings('{"language": "en"');
    expect(await json(home, 'settings', 'panel', 'timeline')).toMatchObject({ settings: { language: 'zh' } });
    const aside = readdirSync(folder).find((name) => name.startsWith('settings.json.broken-'));
    expect(readFileSync(join(folder, aside), 'utf8')).toBe('{"language": "en"');
  });

  it('does not overwrite a later format', async () => {
    const { home, file } = await withSettings('{"version":2}');
    expect(await json(home, 'settings', 'panel', 'timeline')).toMatchObject({
      exitCode: 1,
      error: { code: 'newer-format' },
    });
    expect(readFileSync(file, 'utf8')).toBe('{"version":2}');
  });
});

it.each(['install', 'rollback'])(
  'does not call %s --all a success where there is no plugin',
  async (command) => {
    expect(await json(scratchHome(), command, '--all')).toMatchObject({
      exitCode: 1,
      error: { code: 'no-install' },
    });
  },
);
