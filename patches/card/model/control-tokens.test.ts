import { expect, it } from 'vitest';
import { withoutTokens } from './control-tokens';

it.for([
  ['no_reply', ''],
  ['"NO_REPLY"', ''],
  ['NO_REPLY.', ''],
  ['HEAR', ''],
  ['NO_REPLY\nOn second thought', 'On second thought'],
  ['Seen. **NO_REPLY**', 'Seen.'],
  ['已处理。NO_REP', '已处理。'],
  ['Done.\nHEARTBEAT_', 'Done.'],
  ['[[reply_to: om_1]] Here.\nMEDIA:/tmp/a.png', 'Here.'],
])('takes the token out of %j', ([text, left]) => expect(withoutTokens(text)).toBe(left));

it.for([
  'The answer is NO',
  'No',
  'Set NO_PROXY',
  'Send `NO_REPLY`',
  'PIANO_',
  '{"action": "buy"}',
  '    indented',
])('leaves %j alone', (text) => expect(withoutTokens(text)).toBe(text));
