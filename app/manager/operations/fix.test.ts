// Fixes to the config and their undo, on real files. e2e/gateway has the same with a real OpenClaw's verdicts.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import JSON5 from 'json5';
import { describe, expect, it } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { value } from '../../../e2e/support/manager';
import { mockGateway, printed } from '../../../e2e/support/mock-gateway';
import { sha256 } from '../../engine/hash';

/** `config` is the text of openclaw.json, in which `BASE` stands for a working bot's keys. */
async function setUp(config, others = {}, options = {}) {
  const mock = await mockGateway(options);
  const { manager, inUse, plugin, server } = mock;
  const at = (name = 'openclaw.json') => join(plugin.stateDir, name);
  const base = `gateway: { port: ${server.port} }, channels: { feishu: { appId: 'cli_1' } }`;
  const write = (text, name) => writeFile(at(name), text.replace('BASE', base));
  for (const [name, text] of Object.entries({ 'openclaw.json': config, ...others })) write(text, name);
  const { id } = await inUse();
  const finding = async (code) => (await inUse()).situation.findings.find((found) => found.code === code);
  const made = () => value(manager.madeFixes({ id }));
  return {
    ...{ ...mock, at, write, finding, made },
    read: (name) => readFileSync(at(name), 'utf8').replace(base, 'BASE'),
    fix: async (code) => manager.fix({ id, fixId: (await finding(code)).fix.id, consent: true }),
    undo: async () => manager.undoFix({ id, name: (await made())[0].name }),
  };
}

const HIDDEN = "{ BASE,\n  messages: { visibleReplies: 'message_tool'/*note*/ } }";
const invalid = (...messages) =>
  printed({ valid: false, issues: messages.map((message) => ({ path: 'messages', message })) }, 1);

describe('with includes', () => {
  it.each([
    ['the later of two files', "{ $include: ['a', 'b'] }", 'b'],
    [
      'a key beside the include',
      "{ $include: 'a', messages: { visibleReplies: 'message_tool' } }",
      undefined,
    ],
    ['the deeper of two includes', "{ messages: { $include: 'c' }, $include: 'b', BASE }", 'c'],
  ])('edits %s', async (_, root, winner) => {
    const files = { a: HIDDEN, b: HIDDEN, c: "{ visibleReplies: 'message_tool' }" };
    const { read, fix } = await setUp(root, files);
    await value(fix('message-tool'));
    for (const [name, text] of [[undefined, root], ...Object.entries(files)])
      expect(read(name)).toBe(name === winner ? text.replace('message_tool', 'automatic') : text);
  });

  it('lifts a ban in every file that has it, and puts it back', async () => {
    const files = {
      a: "{ BASE, plugins: { deny: ['feishu', 'x'] } }",
      b: "{ plugins: { deny: ['feishu'] } }",
    };
    const { read, finding, fix, undo } = await setUp("{ $include: ['a', 'b'] }", files);
    expect((await finding('plugin-disabled')).next.en).toMatch(/a, line 1, remove.*b, line 1, remove/);
    await value(fix('plugin-disabled'));
    expect([read('a'), read('b')]).toEqual([
      "{ BASE, plugins: { deny: ['x'] } }",
      '{ plugins: { deny: [] } }',
    ]);
    await value(undo());
    expect({ a: read('a'), b: read('b') }).toEqual(files);
  });

  it('offers no fix in a file that is included under two keys', async () => {
    const { at, finding } = await setUp(
      "{ BASE, messages: { $include: 'c', groupChat: { $include: 'c' } } }",
      { c: "{\n  visibleReplies: 'message_tool' }" },
    );
    const { fix, command, next } = await finding('message-tool');
    expect([fix, command]).toEqual([undefined, undefined]);
    expect(next.en).toContain(`In ${at('c')}, line 2, set messages.visibleReplies to "automatic".`);
  });

  it('asks for a restart where OpenClaw does not watch them', async () => {
    const { fix } = await setUp("{ $include: 'a' }", { a: HIDDEN }, { hostVersion: '2026.7.35' });
    expect(await value(fix('message-tool'))).toMatchObject({ advice: { code: 'restart-for-fix' } });
  });
});

describe('a fix writes nothing', () => {
  it.each([
    ['config-invalid', [invalid('new'), printed({ valid: true })]],
    ['config-invalid', [invalid('old', 'new'), invalid('old')]],
    ['config-unchecked', [invalid('read failed: EACCES'), invalid('read failed: EACCES')]],
    ['config-unchecked', ['hangs']],
  ])('on %s', async (code, verdicts) => {
    const { at, commands, read, made, fix } = await setUp(HIDDEN);
    commands['config validate'] = () => verdicts.shift();
    expect(await fix('message-tool')).toMatchObject({ problem: { code, changed: false } });
    expect([read(), await made(), existsSync(at('feishu-patch/config-check'))]).toEqual([HIDDEN, [], false]);
  });

  it.each(['openclaw.json', 'a'])('if someone saves %s meanwhile', async (name) => {
    const { commands, read, write, made, fix } = await setUp("{ $include: 'a' }", { a: HIDDEN });
    const theirs = `${read(name)} // theirs`;
    commands['config validate'] = () => write(theirs, name) && printed({ valid: true });
    expect(await fix('message-tool')).toMatchObject({ problem: { code: 'config-changed' } });
    expect([read(name), read('a').includes('message_tool'), await made()]).toEqual([theirs, true, []]);
  });
});

describe('an undo', () => {
  it('keeps a value that someone has chosen since', async () => {
    const { read, write, made, fix, undo } = await setUp(HIDDEN);
    await value(fix('message-tool'));
    write('{ BASE }');
    expect(await undo()).toMatchObject({ problem: { code: 'changed-since-fix' } });
    expect([read(), await made()]).toMatchObject(['{ BASE }', [{ canUndo: false }]]);
  });

  it('takes only our item off the allow list, and never the last one', async () => {
    const { read, write, fix, undo } = await setUp("{ BASE, plugins: { allow: ['x'] } }");
    await value(fix('plugin-disabled'));
    write("{ BASE, plugins: { allow: ['feishu'] } }");
    expect(await undo()).toMatchObject({ problem: { code: 'last-allowed-plugin' } });
    write("{ BASE, plugins: { allow: ['feishu', 'y'] } }");
    await value(undo());
    expect(read()).toBe("{ BASE, plugins: { allow: ['y'] } }");
  });

  it('is validated, and does without a damaged backup', async () => {
    const { at, commands, read, fix, undo } = await setUp(HIDDEN);
    const { name } = await value(fix('message-tool'));
    const verdicts = [invalid('new')];
    commands['config validate'] = () => verdicts.shift() ?? printed({ valid: true });
    expect(await undo()).toMatchObject({ problem: { code: 'config-invalid' } });
    expect(read()).toContain('automatic');
    writeFileSync(at(`feishu-patch/fixes/${name}/0.before`), '{ cut');
    await value(undo());
    expect(read()).toBe(HIDDEN);
  });
});

describe('a record of version 1', () => {
  async function afterOldFix(list, was, now) {
    const bot = await setUp(`// Mine.\n{ BASE, plugins: { ${list}: ${JSON.stringify(was)} } }`);
    const [before, folder] = [readFileSync(bot.at()), bot.at('feishu-patch/fixes/20261201T000000000Z')];
    bot.write(`{ BASE, plugins: { ${list}: ${JSON.stringify(now)} } }`);
    writeFile(join(folder, '0.before'), before);
    const record = {
      label: { en: 'Old', zh: '旧' },
      undo: { kind: 'configure', path: ['plugins', list], value: was },
      at: 1,
      files: [{ path: bot.at(), after: sha256(readFileSync(bot.at())) }],
      version: 1,
    };
    writeFile(join(folder, 'fix.json'), JSON.stringify(record));
    return { ...bot, before, folder };
  }

  it('is listed, and brings back the comments that its fix lost', async () => {
    const { at, before, folder, made, undo } = await afterOldFix('deny', ['feishu'], []);
    expect(await made()).toMatchObject([{ label: { en: 'Old' }, canUndo: true }]);
    await value(undo());
    expect(readFileSync(at())).toEqual(before);
    expect(readdirSync(folder)).toEqual(['0.before', '0.before-undo', 'fix.json']);
  });

  it.each([
    ['deny', ['feishu'], [], ['y'], ['y', 'feishu']],
    ['allow', ['x'], ['x', 'feishu'], ['feishu', 'y'], ['y']],
  ])('keeps what the user has done to plugins.%s since', async (list, was, now, theirs, expected) => {
    const { at, write, undo } = await afterOldFix(list, was, now);
    write(`{ BASE, plugins: { ${list}: ${JSON.stringify(theirs)} } }`);
    await value(undo());
    expect(JSON5.parse(readFileSync(at(), 'utf8')).plugins[list]).toEqual(expected);
  });
});
