// An image that the answer names, on a real gateway: where it shows, and where it must not.
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crc32, deflateSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { exec } from '../../patches/stand-in/script';
import { DEFAULT_VERSION, startRig } from '../rig/rig';
import { onlyCard, textsOf, useSettings } from './card-support';

/** A grey picture. */
function png(width: number, height = 1): Buffer {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([number(width), number(height), Buffer.from([8, 0, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.alloc((width + 1) * height))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const FILES = {
  'chart.png': png(1),
  '图表/趋势 1.png': png(2),
  // Large enough for OpenClaw to shrink the copy that it delivers.
  'large.png': png(3000, 100),
  'too-wide.png': png(12_001),
  'too-heavy.png': Buffer.concat([png(3), Buffer.alloc(11_000_000)]),
  'notes.png': 'Not a picture',
  'drawing.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>',
};
const NO_READING = { deny: ['group:fs'] };
const keyless = (text: string) => text.replace(/img_v3_\d+/g, 'KEY');

describe.for([DEFAULT_VERSION, '2026.7.35'])('on %s', (version) => {
  let rig;
  beforeAll(async () => {
    rig = await startRig({
      version,
      patched: true,
      files: FILES,
      accounts: { paged: { textChunkLimit: 200 } },
      config: {
        tools: { toolsBySender: { 'id:ou_guest': NO_READING } },
        channels: { feishu: { groups: { '*': { tools: NO_READING } } } },
      },
    });
    useSettings(rig);
  });
  afterAll(() => rig?.close());
  afterEach(() => {
    rig.feishu.fault = () => undefined;
    rig.feishu.scopes.grant('im:resource');
  });

  const uploads = ({ calls }) => calls.filter(({ op }) => op === 'image.upload');
  const inWorkspace = (name: string) => join(rig.workspace, name);

  it('shows in the card however its path is spelt, and counts as a call', async () => {
    const named = inWorkspace('图表/趋势 1.png');
    symlinkSync(named, inWorkspace('link.png'));
    const addresses = [
      inWorkspace('chart.png'),
      './chart.png',
      'link.png',
      named,
      pathToFileURL(named).href,
      encodeURI('图表/趋势 1.png'),
    ];
    const text = `${addresses.map((address) => `![趋势](${address})`).join('\n\n')}\n\n![趋势][1]\n\n[1]: chart.png`;
    const turn = await rig.chat().turn([{ text }]);
    expect(keyless(onlyCard(turn).content)).toBe(Array(7).fill('![趋势](KEY)').join('\n\n'));
    expect(new Set(uploads(turn).map(({ body }) => body.image))).toEqual(
      new Set([png(1), png(2)].map((bytes) => bytes.toString('base64'))),
    );
    expect(rig.gateway.log).toMatch(/turn api calls: .* message=8 /);
  });

  it('shows on a later page', async () => {
    const first = '门店库存正常。'.repeat(28);
    const turn = await rig.chat({ account: 'paged' }).turn([{ text: `${first}\n\n![趋势](chart.png)` }]);
    expect(textsOf(turn).map(keyless)).toEqual([first, '![趋势](KEY)']);
  });

  it('stays text if it is outside the workspace, on the web, or nothing that Feishu takes', async () => {
    const outside = join(rig.stateDir, 'outside.png');
    writeFileSync(outside, png(1));
    symlinkSync(outside, inWorkspace('way-out.png'));
    const paths = [outside, '../outside.png', 'way-out.png', 'missing.png', ...Object.keys(FILES).slice(3)];
    const web = `http://127.0.0.1:${rig.gatewayPort}/chart.png`;
    const turn = await rig
      .chat()
      .turn([{ text: [web, ...paths].map((path) => `![图](${path})`).join('\n\n') }]);
    expect(onlyCard(turn).content.split('\n\n')).toEqual([
      `[图](${web})`,
      ...paths.map((path) => `图 (${path})`),
    ]);
    expect(uploads(turn)).toEqual([]);
  });

  it.for([{ group: true }, { user: 'ou_guest' }])(
    'stays text where the tool policy denies reading: %j',
    async (who) => {
      const turn = await rig.chat(who).turn([{ text: '![趋势](chart.png)' }]);
      expect([onlyCard(turn).content, uploads(turn)]).toEqual(['趋势 (chart.png)', []]);
    },
  );

  it.for(['', '\nMEDIA:large.png'])('is not uploaded for text before a call%j', async (media) => {
    const turn = await rig
      .chat()
      .turn([{ text: `- 先看\n- ![趋势](chart.png)${media}`, tools: [exec('true')] }, { text: '好了' }]);
    expect(textsOf(turn)[0]).toContain('好了');
    expect(uploads(turn).map(({ body }) => body.image)).not.toContain(png(1).toString('base64'));
  });

  it.for(['chart.png', 'large.png'])('shows once where OpenClaw delivers %s too', async (name) => {
    const media = [name, '图表/趋势 1.png'].map((file) => `MEDIA:"${inWorkspace(file)}"`).join('\n');
    const turn = await rig.chat().turn([{ text: `![趋势](${name})\n${media}` }]);
    await rig.until('the other image', () => turn.messages.length > 1);
    await rig.settled();
    expect(turn.messages.map(({ type }) => type)).toEqual(['interactive', 'image']);
    expect(keyless(textsOf(turn)[0])).toBe('![趋势](KEY)');
    expect(uploads(turn).map(({ body }) => body.image)).toEqual(
      [FILES[name], png(2)].map((bytes) => bytes.toString('base64')),
    );
    const outbound = join(rig.stateDir, 'media', 'outbound');
    const copies = readdirSync(outbound).map((copy) => readFileSync(join(outbound, copy)));
    expect(copies.some((copy) => copy.equals(FILES[name]))).toBe(name !== 'large.png');
  });

  it('still comes as media if the card’s own upload fails', async () => {
    const faults = [{ kind: 'drop' }];
    rig.feishu.fault = ({ op }) => (op === 'image.upload' ? faults.shift() : undefined);
    const turn = await rig.chat().turn([{ text: `![趋势](chart.png)\nMEDIA:${inWorkspace('chart.png')}` }]);
    expect(turn.messages.map(({ type, card }) => card?.elements.content ?? type)).toEqual([
      '趋势 (chart.png)',
      'image',
    ]);
  });

  it('stays text without the scope, which is logged and not held against the card', async () => {
    rig.feishu.scopes.withdraw('im:resource');
    const turn = await rig.chat().turn([{ text: '![趋势](chart.png)' }]);
    expect(onlyCard(turn).content).toBe('趋势 (chart.png)');
    expect(rig.gateway.log).toMatch(/an image could not be uploaded.*im:resource/);
    expect(readFileSync(join(rig.stateDir, 'feishu-patch', 'alive.json'), 'utf8')).not.toContain(
      'im:resource',
    );
  });
});
