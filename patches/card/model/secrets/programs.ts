// Where common programs take a password on their command line, as parts of patterns.
const { raw } = String;

/** The other arguments of the same command. */
export const ARGS = raw`(?:[^\n|;&]|\\\n){0,240}?`;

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
  raw`net use (?:\w: )?\\\\\S{1,200} (?!/)`,
  raw`net user \S{1,64} (?!/)`,
  raw`mc (?:alias set|config host add) (?:\S{1,200} ){3}`,
  raw`mysqladmin ${ARGS}password `,
  raw`ConvertTo-SecureString (?:-String )?`,
  raw`(?:vault login|wpa_passphrase \S{1,64}) `,
  raw`sudo -S\b${ARGS}<<< ?`,
];
