// Messages about reaching a server over SSH and signing in to it. Each names the machine that has the problem.
import { text, type Text } from '../../common/text';
import { words } from './wording';

/** A server, or a jump host on the way to it. */
export interface Host {
  name: string;
  isJumpHost?: boolean;
}

type Causes<Details> = Record<string, (details: Details) => [what: Text, next: Text]>;

/** A sentence that begins with the machine. */
const about = ({ name, isJumpHost }: Host, en: string, zh: string): Text =>
  isJumpHost
    ? text(`The jump host ${name} ${en}`, `跳板机 ${name} ${zh}`)
    : text(`${name} ${en}`, `${name} ${zh}`);

/** `via` is the jump host that made the attempt. */
type Attempt = Host & { hostName?: string; port?: number; via?: string; detail?: string };

const cannotReach = (attempt: Attempt, en: string, zh: string): Text =>
  attempt.via === undefined
    ? about(attempt, `cannot be reached: ${en}.`, `无法连接：${zh}。`)
    : about(attempt, `cannot be reached from ${attempt.via}: ${en}.`, `无法从 ${attempt.via} 连接：${zh}。`);

const UNREACHABLE = {
  dns: (attempt) => [
    cannotReach(attempt, `the name ${attempt.hostName} was not found`, `找不到域名 ${attempt.hostName}`),
    text(
      'Check its spelling, or use the IP address. A private name may need your VPN.',
      '请检查拼写，或改用 IP 地址。内网域名可能需要先连接 VPN。',
    ),
  ],
  refused: (attempt) => [
    cannotReach(attempt, `nothing listens on port ${attempt.port}`, `端口 ${attempt.port} 上没有服务在监听`),
    text('Check the port, and that SSH is running there.', '请检查端口，并确认那台机器上的 SSH 服务已启动。'),
  ],
  timeout: (attempt) => [
    cannotReach(attempt, `port ${attempt.port} does not answer`, `端口 ${attempt.port} 没有响应`),
    text(
      'Check its address, that it is switched on, and that its firewall or security group opens that port.',
      '请检查地址，确认它已开机，且防火墙（安全组）已放行该端口。',
    ),
  ],
  'no-route': (attempt) => [
    cannotReach(attempt, 'the network has no route to it', '网络不通'),
    text(
      'Check its address and the network. A private address may need your VPN.',
      '请检查地址和网络。内网地址可能需要先连接 VPN。',
    ),
  ],
  'not-ssh': (attempt) => [
    cannotReach(
      attempt,
      `what answers on port ${attempt.port} is not SSH`,
      `端口 ${attempt.port} 上的服务不是 SSH`,
    ),
    text(
      'Use its SSH port, which is usually 22, and not that of a web panel or of the bot.',
      '请填写它的 SSH 端口（通常为 22），而不是管理面板或机器人的端口。',
    ),
  ],
  closed: (attempt) => [
    cannotReach(attempt, 'it closed the connection', '它断开了连接'),
    text(
      'Try again in a few minutes. It may be starting or busy, or have blocked this address after failed sign-ins.',
      '请过几分钟再试。它可能正在启动或过于繁忙，也可能因多次登录失败而封禁了此地址。',
    ),
  ],
  algorithms: (attempt) => [
    cannotReach(attempt, 'it offers no encryption that this app has', '它提供的加密算法本应用都不支持'),
    text(
      'Update its SSH server, or allow OpenSSH’s default algorithms there.',
      '请升级它的 SSH 服务，或在那里启用 OpenSSH 的默认算法。',
    ),
  ],
  'no-forwarding': (attempt) => [
    cannotReach(attempt, 'that jump host does not forward connections to it', '该跳板机不允许转发到它的连接'),
    text(
      `Ask whoever runs ${attempt.via} to allow it (AllowTcpForwarding and PermitOpen in sshd_config).`,
      `请联系 ${attempt.via} 的管理员允许转发（sshd_config 中的 AllowTcpForwarding 和 PermitOpen）。`,
    ),
  ],
  'proxy-command': (attempt) => [
    cannotReach(attempt, 'its ProxyCommand failed', '它的 ProxyCommand 运行失败'),
    text(
      'Check that line of your SSH config. The command must work without asking anything.',
      '请检查 SSH 配置中的这一行。该命令必须无需任何输入即可运行。',
    ),
  ],
  agent: (attempt) => [
    cannotReach(
      attempt,
      'the sign-in ended while it waited for your SSH agent',
      '等待 SSH 代理签名时登录已中断',
    ),
    text(
      'Connect again. If the agent asks, unlock it or allow the key.',
      '请重新连接。如果 SSH 代理弹出提示，请解锁或允许使用该密钥。',
    ),
  ],
  other: (attempt) => [
    cannotReach(attempt, 'the connection failed', '连接出错'),
    text('Check its address and port, and try again.', '请检查地址和端口，然后重试。'),
  ],
} satisfies Causes<Attempt>;
export type UnreachableCause = keyof typeof UNREACHABLE;

type Account = Host & { user: string };

const REFUSED = {
  password: (account) => [
    about(account, `did not let ${account.user} in with that password.`, `拒绝了 ${account.user} 的密码。`),
    account.user === 'root'
      ? text(
          'Check the password. Many servers let root in only with a key.',
          '请检查密码。许多服务器只允许 root 使用密钥登录。',
        )
      : text('Check the user name and the password.', '请检查用户名和密码。'),
  ],
  unanswered: (account) => [
    about(
      account,
      `gave no answer to ${account.user}’s password.`,
      `收到 ${account.user} 的密码后没有回应。`,
    ),
    text(
      'Check the password and the network, and sign in again. Some servers hang up on a wrong password.',
      '请检查密码和网络，然后重新登录。有些服务器会在密码错误时直接断开连接。',
    ),
  ],
  key: (account) => [
    about(
      account,
      `did not let ${account.user} in with any key offered.`,
      `不接受为 ${account.user} 提供的任何密钥。`,
    ),
    text(
      'Check the user name, and that the key is in that account’s authorized_keys.',
      '请检查用户名，并确认该密钥已加入此账户的 authorized_keys。',
    ),
  ],
  'key-only': (account) => [
    about(
      account,
      `takes no password for ${account.user}, only a key.`,
      `不接受 ${account.user} 的密码，只接受密钥。`,
    ),
    account.isJumpHost
      ? text(
          'Name its key with IdentityFile in your SSH config.',
          '请在 SSH 配置中用 IdentityFile 指定它的密钥。',
        )
      : text(
          'Sign in with the key file from the server’s provider or its owner.',
          '请使用服务商或服务器管理员提供的密钥文件登录。',
        ),
  ],
  'too-many-keys': (account) => [
    about(
      account,
      `hung up after too many keys that ${account.user} cannot sign in with.`,
      `因 ${account.user} 尝试了太多无效的密钥而断开了连接。`,
    ),
    text(
      'Check the user name, and name the right key file, here or with IdentityFile in your SSH config. It is then offered first.',
      '请检查用户名，并在这里或在 SSH 配置中用 IdentityFile 指定正确的密钥文件，它会被最先尝试。',
    ),
  ],
  expired: (host: Host) => [
    about(
      host,
      'wants a new password for the account, whose old one has expired.',
      '上该账户的密码已过期，需要设置新密码。',
    ),
    text('Sign in once with ssh, and change it there.', '请先用 ssh 登录一次并修改密码。'),
  ],
  'other-method': (account) => [
    about(
      account,
      `asks ${account.user} for something other than a password or a key, such as a one-time code.`,
      `要求 ${account.user} 提供密码和密钥以外的凭据，例如动态验证码。`,
    ),
    text(
      'Use an account that needs none, or sign in with ssh and run feishu-patch on the server itself.',
      '请改用无需此类验证的账户，或用 ssh 登录后直接在服务器上运行 feishu-patch。',
    ),
  ],
} satisfies Causes<Account>;
export type RefusalCause = keyof typeof REFUSED;

const BAD_KEY = {
  unreadable: ({ keyFile }) => [
    text(`The key file ${keyFile} cannot be read.`, `无法读取密钥文件 ${keyFile}。`),
    text('Check its path, and that your account may read it.', '请检查路径，并确认当前账户有权读取它。'),
  ],
  public: ({ keyFile }) => [
    text(`${keyFile} is the public half of a key.`, `${keyFile} 是公钥。`),
    text(
      'Choose the private half, which usually has the same name without .pub.',
      '请选择对应的私钥，通常是去掉 .pub 的同名文件。',
    ),
  ],
  format: ({ keyFile }) => [
    text(
      `${keyFile} holds no whole RSA, ECDSA or Ed25519 key.`,
      `${keyFile} 中没有完整的 RSA、ECDSA 或 Ed25519 密钥。`,
    ),
    text(
      'Choose the private key, in OpenSSH, PEM or PuTTY format.',
      '请选择 OpenSSH、PEM 或 PuTTY 格式的私钥。',
    ),
  ],
  passphrase: ({ keyFile }) => [
    text(`That passphrase does not unlock ${keyFile}.`, `此口令无法解锁 ${keyFile}。`),
    text(
      'Type the passphrase that was set on the key. It is not the account’s password.',
      '请输入为该密钥设置的口令，而不是账户的密码。',
    ),
  ],
} satisfies Causes<{ keyFile: string; detail?: string }>;
export type BadKeyCause = keyof typeof BAD_KEY;

const BAD_CONFIG = {
  invalid: ({ name }) => [
    text(`Your SSH config cannot be used for ${name}.`, `你的 SSH 配置无法用于 ${name}。`),
    text(`Correct it, so that ssh ${name} works.`, `请修正配置，使 ssh ${name} 能够正常连接。`),
  ],
  'no-ssh': ({ name }) => [
    text(
      `${name} is a name from your SSH config, and OpenSSH is not installed to read that.`,
      `${name} 是 SSH 配置中的名称，但本机没有安装读取该配置所需的 OpenSSH。`,
    ),
    text(
      'Install OpenSSH’s client, or give the server’s own address.',
      '请安装 OpenSSH 客户端，或直接填写服务器的地址。',
    ),
  ],
} satisfies Causes<{ name: string; detail?: string }>;

export const SIGN_IN = {
  unreachable: ({ cause = 'other', ...attempt }: Attempt & { cause?: UnreachableCause }) =>
    words('retry', ...UNREACHABLE[cause](attempt)),
  'bad-ssh-config': (details: { cause: keyof typeof BAD_CONFIG; name: string; detail?: string }) =>
    words('retry', ...BAD_CONFIG[details.cause](details)),
  'new-host-key': ({ hostKey, ...host }: Host & { hostKey: string }) =>
    words(
      'none',
      about(host, `is new here. Its key is ${hostKey}.`, `是首次连接。它的密钥指纹是 ${hostKey}。`),
      text(
        'Compare that with the key that the server’s provider or its owner shows.',
        '请与服务商或服务器管理员提供的指纹核对。',
      ),
    ),
  'changed-host-key': ({ hostKey, expected, ...host }: Host & { hostKey: string; expected: string }) =>
    words(
      'none',
      about(
        host,
        `shows the key ${hostKey}, not ${expected}. It may be another machine, so nothing was sent to it.`,
        `的密钥指纹是 ${hostKey}，而不是 ${expected}。它可能是另一台机器，因此没有向它发送任何内容。`,
      ),
      text(
        'If it was reinstalled, check the new key and trust it. If not, ask whoever runs it.',
        '如果它重装过系统，请核对并信任新的指纹；否则请联系它的管理员。',
      ),
    ),
  'sign-in-refused': (refusal: (Account & { cause: RefusalCause }) | (Host & { cause: 'expired' })) =>
    words(
      'none',
      ...(refusal.cause === 'expired' ? REFUSED.expired(refusal) : REFUSED[refusal.cause](refusal)),
    ),
  'password-needed': ({ kind, name }: { kind: 'password' | 'passphrase'; name: string }) =>
    kind === 'password'
      ? words(
          'none',
          text(`A password is needed for ${name}.`, `登录 ${name} 需要密码。`),
          text('Sign in with the password, or with a key file.', '请使用密码或密钥文件登录。'),
        )
      : words(
          'none',
          text(`The key ${name} is locked with a passphrase.`, `密钥 ${name} 设有口令。`),
          text(
            'Sign in with its passphrase, or add the key to your agent with ssh-add.',
            '请输入口令登录，或用 ssh-add 将该密钥加入 SSH 代理。',
          ),
        ),
  'bad-key-file': (details: { cause: BadKeyCause; keyFile: string; detail?: string }) =>
    words('none', ...BAD_KEY[details.cause](details)),
  'no-keychain': () =>
    words(
      'none',
      text('There is no keychain here to keep the password in.', '这里没有可用于保存密码的系统钥匙串。'),
      text('Sign in without keeping it, or use a key file.', '请不保存密码直接登录，或改用密钥文件。'),
    ),
};
