// --ssh, --identity and --host-key, and the questions that signing in asks at a terminal.
import { InvalidArgumentError, Option } from 'commander';
import type { SignInOptions } from '../remote/prompted-sign-in';
import { translate, t } from './language';
import { usageError } from './outcome';
import { askSecret, confirm, warn } from './terminal';

export interface SshOptions {
  ssh?: { input: string; user?: string; host: string; port?: number };
  identity?: string;
  hostKey?: string;
}

function parseServer(input: string): SshOptions['ssh'] {
  const [, user, name, inBrackets, port] =
    /^(?:(.+)@)?(?:([^\s@:[\]-][^\s@:[\]]*)|\[([\w:.%]+)\])(?::(\d{1,5}))?$/.exec(input) ?? [];
  const host = name ?? inBrackets;
  if (!host || Number(port) < 1 || Number(port) > 65_535)
    throw new InvalidArgumentError(t('The form is USER@HOST[:PORT].', '格式为 USER@HOST[:PORT]。'));
  return { input, user, host, port: port === undefined ? undefined : Number(port) };
}

function parseHostKey(input: string): string {
  if (!/^SHA256:[A-Za-z0-9+/]{43}=?$/.test(input))
    throw new InvalidArgumentError(
      t(
        'The form is SHA256:…, as ssh-keygen -l prints it.',
        '格式为 SHA256:…，与 ssh-keygen -l 的输出相同。',
      ),
    );
  return input.replace(/=$/, '');
}

export const sshOptions = (): Option[] => [
  new Option('--ssh <user@host[:port]>', t('act on this server', '在这台服务器上执行')).argParser(
    parseServer,
  ),
  new Option('--identity <file>', t('sign in to it with this key file', '使用此密钥文件登录')),
  new Option('--host-key <SHA256:…>', t('the key that it must show', '服务器必须出示的密钥指纹')).argParser(
    parseHostKey,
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

/** Undefined without --ssh. */
export function signInOptions(
  { ssh, identity, hostKey }: SshOptions,
  isInteractive: boolean,
): SignInOptions | undefined {
  if (!ssh) return undefined;
  const { user, host, port } = ssh;
  return {
    login: { user, host, port, keyFile: identity, hostKey },
    prompts: isInteractive
      ? {
          trust({ what, next }) {
            warn(`${translate(what)}\n${translate(next)}`);
            return confirm(t('Trust it?', '是否信任？'));
          },
          password: (name) => askSecret(t(`Password for ${name}: `, `${name} 的密码：`)),
        }
      : null,
  };
}
