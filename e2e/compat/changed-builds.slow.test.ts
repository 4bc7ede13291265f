// The compatibility check, on real builds that have been changed.
import { transformSync } from 'esbuild';
import { describe, expect, it, vi } from 'vitest';
import { json, withForeignCard } from '../cli/helpers';
import { value } from '../support/manager';
import { stranger, wrapFactory } from './stranger';

// A rehearsal spends part of its time waiting.
vi.setConfig({ maxConcurrency: 3 });

describe.concurrent('a changed build needs consent, and passes', () => {
  it('with its internals renamed, optional names of the seam among them', async (test) => {
    const INTERNALS =
      /\b(FeishuStreamingSession|mergeStreamingText|resolveCard(Header|Note)|streamText|streamingEnabled|statusLine)\b/g;
    const mutate = (source) => source.replace(INTERNALS, '$1Renamed');
    const { manager, inUse, target } = await stranger({ version: '2026.9.5', mutate }, test);
    const { id } = await inUse();
    expect(await manager.adopt({ id })).toMatchObject({ problem: { code: 'consent-needed' } });
    expect(await value(manager.adopt({ id, consent: true }))).toMatchObject({ identity: 'not-compared' });
    await value(manager.install(await target()));
    expect(await inUse()).toMatchObject({ status: 'patched', support: 'checked-here' });
  });

  it('with no comments and no line breaks', async (test) => {
    const mutate = (source) =>
      transformSync(source, { minifyWhitespace: true, legalComments: 'none', charset: 'utf8' }).code;
    const { cli, inUse } = await stranger({ version: '2026.7.35', mutate, online: true }, test);
    expect(await cli('adopt')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/differs.*Reinstall.*--yes.*plugins install @openclaw.feishu@2026.7.35/s),
    });
    expect(await inUse()).toMatchObject({ status: 'unknown', situation: { kind: 'edited' } });
    expect(await cli('adopt', '--yes')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/differs from the release.*A rejected write: passed.*now pinned/s),
    });
    expect(await json({ cli }, 'adopt')).toMatchObject({ changed: false, exitCode: 0 });
    expect(await json({ cli }, 'install')).toMatchObject({
      install: { status: 'patched', support: 'checked-here' },
    });
  });
});

it.concurrent('learns from npm that a version which it does not know holds another card', async (test) => {
  const mutate = (source) => withForeignCard(Buffer.from(source)).toString();
  const { cli, plugin, inUse } = await stranger({ version: '2026.9.5', mutate, online: true }, test);
  const theirs = plugin.hash();
  expect(await inUse()).toMatchObject({ situation: { kind: 'unchecked' } });
  expect(await json({ cli }, 'install', '--yes')).toMatchObject({ error: { code: 'foreign-patch' } });
  const { situation } = await inUse();
  expect(situation).toMatchObject({ kind: 'edited', action: 'none', others: [] });
  expect(situation.findings[0].fix.change).toEqual({ kind: 'reinstall', version: '2026.9.5' });
  expect(plugin.hash()).toBe(theirs);
});

describe.concurrent('the check fails, says why and changes nothing', () => {
  it.for([
    {
      change: 'a name of the seam is missing',
      mutate: (source) => source.replaceAll('resolveReceiveIdType', 'resolveTargetKind'),
      report: /resolveReceiveIdType is not declared.*Failed step: seam/s,
    },
    {
      change: 'the dispatcher has another shape',
      mutate: wrapFactory(
        'const { delivery: transport, ...rest } = stock(params); return { ...rest, transport };',
      ),
      code: 'not-checked',
      report: /A plain turn: FAILED\n.*shape.*transport/,
    },
    {
      change: 'a turn leaves a rejection unhandled',
      mutate: wrapFactory('Promise.reject(new Error("left unhandled")); return stock(params);'),
      code: 'not-checked',
      report: /A plain turn: DID NOT FINISH.*ended early.*left unhandled/s,
    },
    {
      change: 'the payload falls back to stock',
      payload: (source) =>
        `const stock = createFeishuReplyDispatcher;\n${source}\ncreateFeishuReplyDispatcher = stock;\n`,
      report:
        /Load the patched plugin: passed\nA plain turn: FAILED\n {2}Expected the patch's status line.*Control.*A tool turn: passed/s,
    },
  ])('when $change', async ({ code = 'incompatible', report, ...options }, test) => {
    const { manager, plugin, inUse, target } = await stranger({ version: '2026.9.5', ...options }, test);
    const { id, seen } = await target();
    const { problem } = await manager.install({ id, seen, consent: true });
    expect(problem).toMatchObject({ code, report: expect.stringMatching(report) });
    expect(await inUse()).toMatchObject({ status: 'unknown', support: null });
    expect(plugin.hash()).toBe(seen);
  });
});

it.for(['rehearse', 'pin'])('saves no settings and no patch, if it is cancelled at %s', async (at, test) => {
  const { manager, inUse, target } = await stranger({ version: '2026.9.5' }, test);
  manager.subscribe(({ id, step }) => step === at && manager.controlOperation({ id, command: 'cancel' }));
  const { id, seen } = await target();
  const before = await value(manager.settings({ id }));
  expect(await manager.install({ id, seen, settings: { toolDetail: 'never' } })).toMatchObject({
    problem: { code: 'cancelled' },
  });
  expect(await inUse()).toMatchObject({ sha256: seen, support: at === 'pin' ? 'checked-here' : null });
  expect(await value(manager.settings({ id }))).toEqual(before);
});
