import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pluginBuild } from '../../tools/builds';
import { knownTool } from './tool-catalog';

it('names every tool of the real plugin, and every action in its schemas', async () => {
  const { root } = await pluginBuild('2026.9.5');
  const { contracts } = JSON.parse(readFileSync(join(root, 'openclaw.plugin.json'), 'utf8'));
  const source = readdirSync(join(root, 'dist'), { recursive: true })
    .filter((name) => /\.m?js$/.test(name))
    .map((name) => readFileSync(join(root, 'dist', name), 'utf8'))
    .join('\n');
  const actions = [...source.matchAll(/^const Feishu(\w+)Schema = Type\.Union\(\[([^]*?)^\]\)/gm)].flatMap(
    ([, tool, schema]) =>
      [...schema.matchAll(/action: Type\.Literal\("(\w+)"/g)].map(([, action]) => `feishu_${tool}.${action}`),
  );
  expect(actions.length).toBeGreaterThan(30);
  expect([...contracts.tools, ...actions].filter((call) => !knownTool(call))).toEqual([]);
});
