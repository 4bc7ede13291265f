import { expect, it } from 'vitest';
import { redact } from './redact';
import { failureLine, safeLine, toolTarget } from './tools';

const S = 'madeUpValue12345';

it.for([
  `token=${S}`,
  `run --secret=${S} now`,
  `DB_PASSWORD='${S} two words' ./start`,
  `{"api_key": "${S}", "n": 1}`,
  `curl -d "{\\"password\\":\\"${S}\\"}"`,
  `https://example.com/?a=1&access_token=${S}&b=2`,
  `curl -H "Authorization: Basic ${S}" example.com`,
  `Cookie: a=1; session=${S}`,
  `mysql --password ${S} shop`,
  `git clone https://li:${S}@example.com/a.git`,
  `curl -u li:${S} example.com`,
  ...['sk-', 'ghp_', 'github_pat_', 'xoxb-'].map((prefix) => `use ${prefix}${S}`),
  `AKIA${S.toUpperCase()}`,
  `eyJhbGciOi.${S}.c2ln`,
  `-----BEGIN RSA PRIVATE KEY-----\n${S}\n-----END RSA PRIVATE KEY-----`,
  `https://open.feishu.cn/open-apis/bot/v2/hook/${S}`,
  `密码 password：${S}`,
])('hides the secret in %s', (text) => {
  expect(redact(text).toLowerCase()).not.toContain(S.toLowerCase());
  expect(redact(text)).toContain('***');
});

it.for([
  'git push -u origin main',
  'cat docs/tokens.md',
  'https://example.com:8443/task-list',
  'the risk-based plan',
])('leaves %s alone', (text) => expect(redact(text)).toBe(text));

it('redacts before cutting, in targets, results and commentary', () => {
  for (let pad = 40; pad < 100; pad++) {
    const text = `${'x'.repeat(pad)} https://li:${S}@example.com`;
    for (const shown of [toolTarget({ command: text }), failureLine(text), safeLine(text, 80)]) {
      expect(shown).not.toContain('made');
    }
  }
});
