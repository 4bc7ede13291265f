import { expect, it } from 'vitest';
import { draftOf, requestOf, withAddress } from './draft';

const empty = draftOf(undefined, 'key');

it.each([
  ['ssh -p 2222 bot@example.com', 'example.com', '2222', 'bot'],
  ['$ ssh bot@example.com -p2222\n', 'example.com', '2222', 'bot'],
  ['ssh -i "my key.pem" ec2-user@203.0.113.7', '203.0.113.7', '', 'ec2-user'],
  ['ssh -vNp 2222 -L 1:a:2 -J a@jump:23 -l other cloud', 'cloud', '2222', ''],
  ['ssh -o "ProxyCommand=nc -p 1 x" -oPort=2222 cloud', 'cloud', '2222', ''],
  ['ssh cloud mkdir -p 5', 'cloud', '', ''],
  ['ssh://bot@example.com:2222/', 'example.com', '2222', 'bot'],
  ['me@corp.com@example.com', 'example.com', '', 'me@corp.com'],
  ['root＠２０３。0。113。7：2222', '203.0.113.7', '2222', 'root'],
  ['example.com:2222', 'example.com', '2222', ''],
  ['[2001:db8::7]:2222', '2001:db8::7', '2222', ''],
  ['root@2001:db8::7', '2001:db8::7', '', 'root'],
])('fills the address, the port and the user from %j, and nothing else', (pasted, host, port, user) => {
  expect(withAddress(empty, pasted)).toEqual({ ...empty, host, port, user });
});

it.each(['example.com', '2001:db8::7', 'ssh -p 70000 a@b', 'ssh -p 22', 'https://example.com', 'a@-b'])(
  'leaves %j as it is',
  (pasted) => expect(withAddress(empty, pasted)).toBeUndefined(),
);

it('takes a command as the whole address, and adds any other form to the fields', () => {
  const first = withAddress(empty, 'ssh -p 2222 a@x');
  expect(withAddress(first, 'ssh b@y')).toMatchObject({ host: 'y', port: '', user: 'b' });
  expect(withAddress(first, 'ssh cloud')).toMatchObject({ host: 'cloud', port: '', user: '' });
  expect(withAddress(first, 'x:23')).toMatchObject({ host: 'x', port: '23', user: 'a' });
});

it('leaves an empty port and user to the SSH config, and sends no password with a key', () => {
  expect(requestOf({ ...empty, host: ' cloud ', password: 'typed earlier' })).toEqual({ host: 'cloud' });
});

it.each(['2222', ' ２２２２ ', '2,222'])('reads the port %j', (port) => {
  expect(requestOf({ ...empty, host: 'cloud', port })).toEqual({ host: 'cloud', port: 2222 });
});

it.each([
  { host: '-v' },
  { host: 'a b' },
  { port: '22x' },
  { port: '0x16' },
  { port: '2e1' },
  { port: '22.5' },
  { user: 'a;b' },
])('makes no request of %j', (typed) => {
  expect(requestOf({ ...empty, host: 'cloud', ...typed })).toBeNull();
});
