import { expect, it } from 'vitest';
import { missingNeeds } from './scopes';

it('counts only what is granted to the app itself, and any one scope for a need', () => {
  const listed = [
    { scope_name: 'cardkit:card:write', grant_status: 1, scope_type: 'user' },
    { scope_name: 'im:message:send', grant_status: 1 },
    { scope_name: 'im:resource', grant_status: 2, scope_type: 'tenant' },
    null,
  ];
  expect(missingNeeds(listed)).toEqual(['card', 'recall', 'upload']);
});
