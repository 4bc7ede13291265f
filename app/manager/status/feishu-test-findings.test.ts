import { expect, it } from 'vitest';
import { findingsOfResult } from './feishu-test-findings';

const refused = (at, trouble, code) => ({ refusal: { at, trouble, code } });
const NO_SCOPE = 99991672;

it.each([
  ['all is granted', {}, []],
  ['the list lacks a scope that the card then had', { lacking: ['card'] }, []],
  [
    'only the list shows that it cannot send',
    { lacking: ['send'] },
    ['error scopes-needed im:message:send_as_bot'],
  ],
  ['it cannot upload', { lacking: ['upload'] }, ['warning scopes-advised im:resource']],
  ['the list could not be read', { lacking: null }, ['warning scopes-unread']],
  [
    'it lacks a vital scope and another',
    { lacking: ['card', 'upload'], ...refused('create', 'denied', NO_SCOPE) },
    ['error scopes-needed cardkit:card:write,im:resource'],
  ],
  [
    'only the call shows the lack',
    refused('create', 'denied', NO_SCOPE),
    ['error scopes-needed cardkit:card:write'],
  ],
  [
    'a sample lacks its scope',
    refused('send', 'denied', NO_SCOPE),
    ['error scopes-needed im:message:send_as_bot'],
  ],
  ['the person is out of reach', refused('send', 'rejected', 230013), ['error sample-refused']],
  ['a proxy turns it away', refused('credentials', 'rejected', 407), ['error feishu-unreachable']],
  ['the network is down', refused('credentials', 'transient', 0), ['error feishu-unreachable']],
  ['the address is not allowed', refused('create', 'denied', 99991401), ['error app-refused']],
])('when %s', (_, result, expected) => {
  const findings = [
    ...findingsOfResult({ account: 'a', appId: 'cli_a', isLark: false, lacking: [], ...result }, false),
  ];
  const scopesIn = (link) => (link ? ` ${new URL(link).searchParams.get('q')}` : '');
  expect(findings.map(({ severity, code, link }) => `${severity} ${code}${scopesIn(link)}`)).toEqual(
    expected,
  );
});
