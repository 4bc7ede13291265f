import { expect, it } from 'vitest';
import { reasonFor } from './activity-reasons';
import { SERVERS } from './advice/servers';
import { SIGN_IN } from './advice/sign-in';
import { TABLE } from './advice/table';

it('has a reason for every problem that can arise beside a bot, and so reach its log', () => {
  const codes = Object.keys(TABLE).filter((code) => !(code in SERVERS || code in SIGN_IN));
  expect(codes.filter((code) => !reasonFor(code))).toEqual([]);
});
