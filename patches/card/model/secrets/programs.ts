// Where common programs take a password on their command line, as parts of patterns.
const { raw } = String;

/** The other arguments of the same command. */
export const ARGS = raw`(?:[^\n|;&]|\\\n){0,240}?`;

/** Between two arguments, on a command line or in a list of them. */
export const BETWEEN = raw`(?: |["'], ?["'])`;

/** Programs that read a password from their input. */
export const PROMPTING = raw`\b(?:sudo -\w?S|(?:ch|smb)?passwd|su|kinit)\b`;
/** Flags that make any program do so. */
export const FROM_INPUT = '--(?:password-stdin|with-token|passphrase-fd)';

/** Programs to which `-p` and the like mean a folder, a project or a package. To any other it may be a password. */
export const OTHER_P =
  'mkdir|mktemp|[sr]?cp|rsync|tar|unzip|zip|install|patch|git|grep|tsc|npx|nx|cargo|conda|uv|virtualenv|pytest|compose|kubectl|minikube|systemctl|journalctl|java|javac|nmap';

/** Short flags mean a password only to certain programs. */
export const CLIENT_FLAGS: [programs: string, flag: string][] = [
  [raw`mysql\w{0,8}|mariadb[\w-]{0,8}|obclient|7z[az]?|(?:un)?rar`, raw`-h?p(?!\s)`],
  [
    raw`sshpass|mongo\w{0,8}|(?:docker|podman|nerdctl|helm registry|oc|az|cf) login|beeline|useradd|usermod|jmeter|rabbitmqadmin`,
    '-p ?',
  ],
  [raw`(?:redis|valkey)-(?:cli|benchmark)`, '-a ?'],
  [raw`sqlcmd|bcp|[io]sql|mosquitto_[ps]ub|ipmitool|(?:un)?zip|ssh-keygen`, '-[PN] ?'],
  [raw`ldap\w{3,6}|gsql|security add-\w+-password`, '-[wW] '],
  [raw`snmp\w{3,8}`, '-[cAX] '],
  [raw`openssl|ossutil\d{0,2}|obsutil`, '-[kK][ =]'],
  [raw`coscmd`, '-s '],
  [raw`frp[cs]`, '-t '],
  [raw`gh secret set`, '(?:-b|--body) '],
];

/** Programs that take a password as their last word, or after a user's name. */
export const POSITIONAL = [
  raw`htpasswd -\w{0,4}b\w{0,4} (?:\S{1,200} ){1,2}(?=\S+(?:\s*$|\s[|&;>]))`,
  raw`rabbitmqctl (?:add_user|change_password|authenticate_user) \S{1,64} `,
  raw`net use (?:\w: )?\\\\\S{1,200} (?:/\S{1,100} ){0,3}(?!/)`,
  raw`net user \S{1,64} (?!/)`,
  raw`mc (?:alias set|config host add) (?:\S{1,200} ){3}`,
  raw`mysqladmin ${ARGS}password `,
  raw`ConvertTo-SecureString (?:-String )?`,
  raw`(?:vault login|wpa_passphrase \S{1,64}) `,
  raw`user \w{1,40} using |snmp-\w{1,10} community (?:read |write )?`,
];
