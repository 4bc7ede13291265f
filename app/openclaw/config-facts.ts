// What we need to know from a config, in the shapes of every supported OpenClaw version.
import { dig, digList, digText, isRecord } from '../common/read';
import { accountsIn, isAccountOn, pluginFaults } from './config-faults';

const entriesOf = (value: unknown) => (isRecord(value) ? Object.entries(value) : []);
const texts = (values: unknown[]) => values.filter((value) => typeof value === 'string');

function agentsOf(config: unknown): [id: string, agent: unknown][] {
  const listed = digList(config, 'agents', 'list').map((agent): [string, unknown] => [
    digText(agent, 'id') ?? '',
    agent,
  ]);
  return [...listed, ...entriesOf(dig(config, 'agents', 'entries'))];
}

export const agentNames = (config: unknown): string[] =>
  agentsOf(config)
    .map(([id, agent]) => digText(agent, 'identity', 'name') ?? digText(agent, 'name') ?? id)
    .filter(Boolean);

/** For any of its agents. A chat can override this with `/verbose`. */
export function isVerbose(config: unknown): boolean {
  const usual = digText(config, 'agents', 'defaults', 'verboseDefault');
  const levels = agentsOf(config).map(([, agent]) => digText(agent, 'verboseDefault') ?? usual);
  return (levels.length > 0 ? levels : [usual]).some((level) => level === 'on' || level === 'full');
}

export const workspacesOf = (config: unknown): string[] =>
  texts(
    [dig(config, 'agents', 'defaults'), ...agentsOf(config).map(([, agent]) => agent)].map((agent) =>
      dig(agent, 'workspace'),
    ),
  );

export const loadPathsOf = (config: unknown): string[] => texts(digList(config, 'plugins', 'load', 'paths'));

export const isPluginEnabled = (config: unknown, id: string): boolean =>
  [...pluginFaults(config, id)].length === 0;

/** The ids of the Feishu accounts that are switched on. */
export const feishuAccounts = (config: unknown): string[] =>
  dig(config, 'channels', 'feishu', 'enabled') === false
    ? []
    : accountsIn(config).flatMap(({ id }) => (isAccountOn(config, id) ? id : []));

function profilePort(profile: string): number {
  if (profile === 'dev') return 19001;
  const fnv1a = [...Buffer.from(profile)].reduce(
    (hash, byte) => Math.imul(hash ^ byte, 0x01000193),
    0x811c9dc5,
  );
  return 20000 + ((fnv1a >>> 0) % 40000);
}

export function gatewayPort(config: unknown, profile: string | undefined): number {
  const port = Number(dig(config, 'gateway', 'port'));
  if (Number.isInteger(port) && port > 0 && port < 65536) return port;
  return profile ? profilePort(profile) : 18789;
}

export const gatewayUsesTls = (config: unknown): boolean => dig(config, 'gateway', 'tls', 'enabled') === true;
