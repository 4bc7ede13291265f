import { expect, it } from 'vitest';
import { asRefusal } from './refusal';

it.each([
  ['EACCES', 'mkdir', 'read-only'],
  ['EPERM', 'mkdir', 'read-only'],
  ['EPERM', 'rename', 'file-error'],
])('takes %s from %s for %s', (code, syscall, reason) => {
  expect(asRefusal(Object.assign(new Error(code), { code, syscall })).reason.code).toBe(reason);
});
