import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { expect, it, vi } from 'vitest';
import { scratchFolder } from '../e2e/support/scratch';
import { jsonStore } from './json-store';

const Size = v.object({ width: v.number() });

it('reads back what it wrote, in a folder that did not exist', () => {
  const path = join(scratchFolder(), 'window', 'size.json');
  expect(jsonStore(path, Size).read()).toBeUndefined();
  jsonStore(path, Size).write({ width: 900 });
  expect(jsonStore(path, Size).read()).toEqual({ width: 900 });
});

it.each(['{"format":1,"wid', '{"format":1,"width":"wide"}', '{"format":2,"width":900}', 'null'])(
  'ignores %s',
  (text) => {
    const path = join(scratchFolder(), 'size.json');
    writeFileSync(path, text);
    expect(jsonStore(path, Size).read()).toBeUndefined();
  },
);

it('only warns when it cannot write', () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  const warn = vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
  jsonStore(join(file, 'size.json'), Size).write({ width: 900 });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('Could not save'));
});
