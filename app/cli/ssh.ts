// --ssh: the same command, carried out by the manager on a server.
import { InvalidArgumentError, Option } from 'commander';
import type { Manager } from '../manager/api';
import type { Scope } from '../manager/context';
import type { directManager } from '../remote/direct';
import { translate, t } from './language';
import { usageError, setSshArgs } from './outcome';
import { askSecret, confirm, warn } from './terminal';

export interface SshOptions {
  ssh?: { input: string; user?: string; host: string; port?: number };
  identity?: string;
  hostKey?: string;
}

let connect: typeof directManager | undefined;
const connections: { close(): void }[] = [];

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

/** Runs before every command. It loads the SSH code only for --ssh, to keep start-up fast. */
export async function prepareSsh({ ssh, identity, hostKey }: SshOptions, command: string): Promise<void> {
  if (!ssh && (identity ?? hostKey) !== undefined)
    throw usageError(
      t('--identity and --host-key go with --ssh.', '--identity 和 --host-key 须与 --ssh 一起使用。'),
    );
  if (ssh && command === 'ui')
    throw usageError(
      t('ui takes no --ssh: add the server in the window.', 'ui 不接受 --ssh：请在窗口中添加服务器。'),
    );
  if (ssh) connect = (await import('../remote/direct')).directManager;
}

/** Undefined without --ssh. */
export function managerOverSsh(
  root: string,
  scope: Scope,
  options: SshOptions,
  isInteractive: boolean,
): Manager | undefined {
  const { ssh, identity, hostKey } = options;
  if (!ssh || !connect) return undefined;
  const { input, ...address } = ssh;
  setSshArgs(['--ssh', input, ...(identity === undefined ? [] : ['--identity', identity])]);
  const manager = connect({
    root,
    scope,
    login: { ...address, keyFile: identity, hostKey },
    prompts: isInteractive
      ? {
          trust({ what, next }) {
            warn(`${translate(what)}\n${translate(next)}`);
            return confirm(t('Trust it?', '是否信任？'));
          },
          password: (name) => askSecret(t(`Password for ${name}: `, `${name} 的密码：`)),
        }
      : null,
  });
  connections.push(manager);
  return manager;
}

export const closeConnections = (): void => connections.forEach((manager) => manager.close());
