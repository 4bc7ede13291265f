import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { redact, safeLine } from './redact';
import { failureLine } from './tool-failure';
import { toolUse } from './tools';

const PASSWORDS = ['Zq7vTk29xw', 'Spring@2026', 'hunter42', 'madeUpValue12345'];
const [LOWER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', '0123456789'];
const UPPER = LOWER.toUpperCase();
const ALPHABETS = { a: LOWER + UPPER + DIGITS, h: `${DIGITS}abcdef`, u: UPPER + DIGITS, d: DIGITS, w: LOWER };

function madeUp(kind, length, seed) {
  const bytes = createHash('shake256', { outputLength: length }).update(seed).digest();
  return Array.from(bytes, (byte) => ALPHABETS[kind][byte % ALPHABETS[kind].length]).join('');
}

/** Values are made here, so that the repository holds nothing for a secret scanner to find. */
function fill(line, password) {
  const values = [];
  const text = line
    .replaceAll('⏎', '\n')
    .replace(/\{(?:pw|uuid|([ahudw])(\d+))\}/g, (mark, kind, length, at) => {
      if (kind) values.push(madeUp(kind, Number(length), line + at));
      else if (mark === '{pw}') values.push(password);
      else values.push([8, 4, 4, 4, 12].map((size, n) => madeUp('h', size, line + n)).join('-'));
      return values.at(-1);
    });
  return { text, values };
}

const corpus = (name) =>
  readFileSync(new URL(`secrets/${name}.txt`, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('# '));

/** A secret shows if its first or last four characters do, in any style of password. */
const shows = (line) =>
  PASSWORDS.some((password) => {
    const { text, values } = fill(line, password);
    const shown = redact(text);
    return values.some((value) => shown.includes(value.slice(0, 4)) || shown.includes(value.slice(-4)));
  });
const isChanged = (line) => redact(fill(line).text) !== fill(line).text;

it('masks at least 95% of the secrets in the corpus', () => {
  const lines = corpus('masked');
  const missed = lines.filter(shows);
  if (process.env.FPM_RATES) console.log(`${missed.length} of ${lines.length} secrets show`, missed);
  expect(lines.length).toBeGreaterThanOrEqual(200);
  expect(missed.length / lines.length, missed.join('\n')).toBeLessThanOrEqual(0.05);
});

it('masks at most 2% of its plain lines', () => {
  const lines = corpus('plain');
  const changed = lines.filter(isChanged);
  if (process.env.FPM_RATES)
    console.log(`${changed.length} of ${lines.length} plain lines are masked`, changed);
  expect(lines.length).toBeGreaterThanOrEqual(200);
  expect(changed.length / lines.length, changed.join('\n')).toBeLessThanOrEqual(0.02);
});

it.for([
  'mysql -uroot -p§ shop',
  'redis-cli -a § ping',
  'sshpass -p § ssh -p 22 host',
  'DB_PASS=§ ./start',
  'DEEPSEEK_KEY=§',
  'PASSWORD_PROD=§',
  'API Key: §',
  '**Password:** §',
  '数据库密码：§，请保管好',
  '密钥：§',
  'openclaw config set channels.feishu.appSecret §',
  'https://§@gitee.com/a/b',
  'postgres://u:§@h/db',
  'echo § | sudo -S ls',
  "IDENTIFIED BY '§';",
  '?password=§&next=1',
  '{"api_key": "§", "n": 1}',
])('masks the secret and nothing else in %s', (form) => {
  for (const password of PASSWORDS)
    expect(redact(form.replace('§', password))).toBe(form.replace('§', '***'));
});

it.for([
  'postgres://u:ab/{pw}@h/db',
  'password=ab&{pw}',
  '…/webhook/send?key={uuid}',
  'LTAI{a20}',
  'AKID{a32}',
  '?appid={h32}',
])('masks all of %s', (line) => expect(shows(line)).toBe(false));

it.for([
  'date -u +%H:%M',
  'docker run -u 1000:1000 img',
  '/etc/passwd: Permission denied',
  'psql --no-password -h db1',
  'cat sk-2026-report.xlsx',
  'pip install sk-learn-tools',
  '{"msg":"Invalid access token for authorization","error":{"log_id":"20261225103001A3F9C2D17B8E4F0A6C1D"}}',
])('leaves %s alone', (text) => expect(redact(text)).toBe(text));

it('masks the values that it is given wherever they stand, also where they overlap', () => {
  expect(redact('abcd1234wxyz in /tmp/1234wxyz.txt', ['abcd1234', '1234wxyz'])).toBe('*** in /tmp/***.txt');
});

it('redacts before cutting, in targets, results and commentary', () => {
  for (let pad = 40; pad < 100; pad++) {
    const text = `${'x'.repeat(pad)} https://li:madeUpValue12345@example.com`;
    for (const shown of [
      toolUse('exec', { command: text }, []).target,
      failureLine(text, []),
      safeLine(text, 80, []),
    ]) {
      expect(shown).not.toContain('made');
    }
  }
});
