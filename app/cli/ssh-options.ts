// --ssh, --identity and --host-key, and the questions that signing in asks at a terminal.
import { InvalidArgumentError, Option } from 'commander';
import { parseAddress, type SshAddress } from '../common/ssh-address';
import { halfWidth } from '../common/typed-number';
import type { SignInOptions } from '../remote/prompted-sign-in';
import { translate, t } from './language';
import { usageError } from './outcome';
import { askSecret, confirm, warn } from './terminal';

export interface SshOptions {
  ssh?: { input: string; address: SshAddress };
  identity?: string;
  hostKey?: string[];
}

function parseServer(input: string): SshOptions['ssh'] {
  const address = parseAddress(halfWidth(input));
  if (!address)
    throw new InvalidArgumentError(
      t(
        'The form is USER@HOST[:PORT], with a port from 1 to 65535.',
        '格式为 USER@HOST[:PORT]，端口在 1 到 65535 之间。',
      ),
    );
  return { input, address };
}

function addHostKey(input: string, earlier: string[] = []): string[] {
  if (!/^SHA256:[A-Za-z0-9+/]{43}=?$/.test(input))
    throw new InvalidArgumentError(
      t(
        'The form is SHA256:…, as ssh-keygen -l prints it.',
        '格式为 SHA256:…，与 ssh-keygen -l 的输出相同。',
      ),
    );
  return [...earlier, input.replace(/=$/, '')];
}

export const sshOptions = (): Option[] => [
  new Option('--ssh <user@host[:port]>', t('act on this server', '在这台服务器上执行')).argParser(
    parseServer,
  ),
  new Option('--identity <file>', t('sign in to it with this key file', '使用此密钥文件登录')),
  new Option('--host-key <SHA256:…>', t('the key that it must show', '服务器必须出示的密钥指纹')).argParser(
    addHostKey,
  ),
];

export function checkSshOptions({ ssh, identity, hostKey }: SshOptions, command: string): void {
  if (!ssh && (identity ?? hostKey) !== undefined)
    throw usageError(
      t('--identity and --host-key go with --ssh.', '--identity 和 --host-key 须与 --ssh 一起使用。'),
    );
  if (ssh && command === 'ui')
    throw usageError(
      t('ui takes no --ssh: add the server in the window.', 'ui 不接受 --ssh：请在窗口中添加服务器。'),
    );
}

/** What a suggested command needs in order to reach the same server. */
export const sshArgs = ({ ssh, identity }: SshOptions): string[] => [
  ...(ssh ? ['--ssh', ssh.input] : []),
  ...(identity === undefined ? [] : ['--identity', identity]),
];

const PROMPTS: SignInOptions['prompts'] = {
  trust({ what, next }) {
    warn(`${translate(what)}\n${translate(next)}`);
    return confirm(t('Trust it?', '是否信任？'));
  },
  secret({ purpose: { kind, name }, problem }) {
    if (problem.code !== 'password-needed') warn(translate(problem.what));
    return askSecret(
      kind === 'password'
        ? t(`Password for ${name}: `, `${name} 的密码：`)
        : t(`Passphrase for the key ${name}: `, `密钥 ${name} 的口令：`),
    );
  },
};

/** Undefined without --ssh. */
export function signInOptions(
  { ssh, identity, hostKey }: SshOptions,
  isInteractive: boolean,
): SignInOptions | undefined {
  if (!ssh) return undefined;
  return {
    address: { ...ssh.address, keyFile: identity },
    hostKeys: hostKey ?? [],
    prompts: isInteractive ? PROMPTS : null,
  };
}
