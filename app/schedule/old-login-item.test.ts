import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { scratchFolder } from '../../e2e/support/scratch';
import { currentPlatform } from '../openclaw/platform';
import { deleteOldLoginItem } from './old-login-item';

it.each([
  ['darwin', undefined, 'Library/LaunchAgents/app.feishu-patch-manager.plist'],
  ['linux', undefined, '.config/autostart/app.feishu-patch-manager.desktop'],
  ['linux', 'xdg', 'xdg/autostart/app.feishu-patch-manager.desktop'],
])('on %s with XDG_CONFIG_HOME %s, deletes %s and nothing beside it', async (os, xdg, file) => {
  const home = scratchFolder();
  const folder = dirname(writeFile(join(home, file), 'ours'));
  writeFile(join(folder, 'another-app'), 'theirs');
  const platform = { ...currentPlatform(), os, env: { HOME: home, XDG_CONFIG_HOME: xdg && join(home, xdg) } };
  await deleteOldLoginItem(platform);
  await deleteOldLoginItem(platform);
  expect(readdirSync(folder)).toEqual(['another-app']);
});
