// Messages about reaching a server over SSH and signing in to it. `name` is the machine that has the problem.
import { text } from '../../common/text';
import { words } from './wording';

interface Named {
  name: string;
}

export const SIGN_IN = {
  unreachable: ({ name, detail }: Named & { detail: string }) =>
    words(
      'retry',
      text(`${name} cannot be reached (${detail}).`, `无法连接 ${name}。`),
      text(
        'Check its address and port, that it is switched on, and that its firewall lets this computer in.',
        '请检查地址和端口，确认它已开机，且防火墙（安全组）允许这台电脑访问。',
      ),
    ),
  'new-host-key': ({ name, hostKey }: Named & { hostKey: string }) =>
    words(
      'none',
      text(`${name} is new here. Its key is ${hostKey}.`, `首次连接 ${name}。它的密钥指纹是 ${hostKey}。`),
      text(
        'Compare that with the key that the server’s provider or its owner shows.',
        '请与服务商或服务器管理员提供的指纹核对。',
      ),
    ),
  'changed-host-key': ({ name, hostKey, expected }: Named & { hostKey: string; expected: string }) =>
    words(
      'none',
      text(
        `${name} shows the key ${hostKey}, not ${expected}. It may be another machine, so nothing was sent to it.`,
        `${name} 的密钥指纹是 ${hostKey}，而不是 ${expected}。它可能是另一台机器，因此没有向它发送任何内容。`,
      ),
      text(
        'If the server was reinstalled, forget each of its accounts here and add it again. If not, ask whoever runs it.',
        '如果服务器重装过系统，请先在这里移除它的所有账户，再重新添加；否则请联系服务器管理员。',
      ),
    ),
  'sign-in-refused': ({ name, user }: Named & { user: string }) =>
    words(
      'none',
      text(`${name} did not let ${user} in.`, `${name} 拒绝了 ${user} 的登录。`),
      text(
        'Check the user name, and the password or key. Some servers take only a key.',
        '请检查用户名以及密码或密钥。有些服务器只接受密钥登录。',
      ),
    ),
  'password-needed': ({ name }: Named) =>
    words(
      'none',
      text(`A password is needed for ${name}.`, `连接 ${name} 需要密码。`),
      text('Sign in with the password, or with a key file.', '请使用密码或密钥文件登录。'),
    ),
  'bad-key-file': ({ keyFile, detail }: { keyFile: string; detail: string }) =>
    words(
      'none',
      text(`The key file ${keyFile} cannot be used: ${detail}.`, `无法使用密钥文件 ${keyFile}。`),
      text(
        'Choose the private key (such as id_ed25519 or a .pem file, not the .pub one), and check its passphrase.',
        '请选择私钥（例如 id_ed25519 或 .pem 文件，而不是 .pub 文件），并检查它的口令。',
      ),
    ),
  'no-keychain': () =>
    words(
      'none',
      text('There is no keychain here to keep the password in.', '这里没有可用于保存密码的系统钥匙串。'),
      text('Sign in without keeping it, or use a key file.', '请不保存密码直接登录，或改用密钥文件。'),
    ),
};
