import { expect, it } from 'vitest';
import { formatOwedName, summarizeOwed } from './owed';

const writer = { pid: 7, startedAt: 1, load: 'ab' };
const name = (since, job, index, extension) => formatOwedName({ since, job, index, writer, extension });

it('counts each job once, and passes over files that are not ours', () => {
  const names = [name(30, 'a1', 0, 'json'), name(40, 'a1', 1, 'unsaved'), name(20, 'b2', 0, 'json')];
  expect(summarizeOwed([...names, '.DS_Store'])).toEqual({ replies: 2, unsaved: 1, since: 20 });
  expect(summarizeOwed([])).toEqual({ replies: 0, unsaved: 0, since: undefined });
});
