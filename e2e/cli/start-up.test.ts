// The benchmark times `status`. This keeps out, with no clock, what has been found to slow it.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { run } from '../../app/openclaw/run';
import { CLI, writeFile } from '../support/home';
import { scratchHome } from '../support/scratch';
import { addStoppedBot } from '../support/stopped-bot';

const SPY = `const used = [];
const watch = (owner, name) =>
  (owner[name] = new Proxy(owner[name], {
    apply: (...call) => (used.push(name), Reflect.apply(...call)),
    construct: (...call) => (used.push(name), Reflect.construct(...call)),
  }));
for (const name of ['NumberFormat', 'DateTimeFormat', 'ListFormat', 'Segmenter']) watch(Intl, name);
for (const name of ['toLocaleString', 'toLocaleDateString']) watch(Date.prototype, name);
watch(Number.prototype, 'toLocaleString');
const before = process.moduleLoadList.length;
process.on('exit', () => console.error(JSON.stringify([...used, ...process.moduleLoadList.slice(before)])));`;

const SLOW =
  /^(toLocale|\w+Format$|Segmenter)|^NativeModule (https?|tls|zlib|child_process|internal\/webstreams\/readablestream)$/;

it('status loads no locale data, and none of Node’s slower modules', async () => {
  const home = scratchHome();
  await addStoppedBot(home);
  await home.cli('install');
  const spy = writeFile(join(home.path, 'spy.cjs'), SPY);
  const options = { env: home.env, timeoutMs: 60_000 };
  const { stdout, stderr } = await run([process.execPath, '--require', spy, CLI, 'status'], options);
  expect(stdout).toContain(' patched');
  const used = JSON.parse(stderr.trim().split('\n').at(-1));
  expect(used).toContain('NativeModule crypto');
  expect(used.filter((name) => SLOW.test(name))).toEqual([]);
});
