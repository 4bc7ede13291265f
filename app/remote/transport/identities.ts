// The keys to offer a host, in order: those that were named, the agent's, then the usual files.
// A server hangs up after a few wrong keys, so the order decides whether the right one gets its turn.
import type { BaseAgent, ParsedKey } from 'ssh2';
import { isFile } from '../../common/read';
import { advise, Failure } from '../../manager/advice';
import type { Advice, Secret, SecretPurpose } from '../../manager/api';
import { openKeyFile, publicHalfOf } from './key-file';
import { SecretNeeded } from './questions';
import type { Hop, KeyFile } from './route';

export type Identity =
  | { kind: 'file'; key: ParsedKey; passphrase?: Secret }
  | { kind: 'agent'; key: ParsedKey; agent: BaseAgent }
  /** Only its public half is open. Its passphrase is asked for if the host would take it. */
  | { kind: 'locked'; key: ParsedKey; purpose: SecretPurpose };

export interface Identities {
  offers: Identity[];
  /** Locked keys with no public half to offer. Their passphrases are asked for if no other key gets in. */
  locked: SecretPurpose[];
  /** What is wrong with the first key in the config, if no key that was named can be used. */
  unusable?: Advice;
}

const isSameKey = (a: { key: ParsedKey }, b: { key: ParsedKey }) =>
  a.key.getPublicSSH().equals(b.key.getPublicSSH());

/** None if no agent is running. */
async function keysInAgent(socket: string | undefined): Promise<Identity[]> {
  if (!socket) return [];
  const { default: ssh2 } = await import('ssh2');
  const agent = ssh2.createAgent(socket);
  const keys = await new Promise<ParsedKey[]>((resolve) => {
    agent.getIdentities((_error, found = []) => resolve(found as ParsedKey[]));
  });
  return keys.map((key) => ({ kind: 'agent', key, agent }));
}

export async function findIdentities(
  hop: Hop,
  secretFor: (purpose: SecretPurpose) => string | undefined,
): Promise<Identities> {
  const found: Identities = { offers: [], locked: [] };
  if (!hop.usesKeys) return found;
  const inAgent = await keysInAgent(hop.agent);
  const fromAgent = (key: ParsedKey | undefined) => key && inAgent.find((held) => isSameKey(held, { key }));
  const offer = (identity: Identity) => {
    if (!found.offers.some((other) => isSameKey(other, identity))) found.offers.push(identity);
  };

  async function addFile({ name, path, source }: KeyFile): Promise<void> {
    const purpose: SecretPurpose = { kind: 'passphrase', name };
    const value = secretFor(purpose);
    const opened = await openKeyFile(path, value || undefined);
    if ('key' in opened && opened.key.isPrivateKey())
      return offer({ kind: 'file', key: opened.key, passphrase: value ? { purpose, value } : undefined });

    // A public key names the one that the agent is to sign with.
    const half = await publicHalfOf(path);
    const held = fromAgent(half);
    if (held) return offer(held);

    const { cause, detail } = 'key' in opened ? { cause: 'public' as const, detail: undefined } : opened;
    if (cause === 'locked') {
      if (value === '') return;
      if (half) offer({ kind: 'locked', key: half, purpose });
      else found.locked.push(purpose);
      return;
    }
    const reason = advise('bad-key-file', { cause, keyFile: name, detail });
    if (cause === 'passphrase') throw new SecretNeeded(hop, purpose, { reason, wasWrong: true });
    if (source === 'given') throw new Failure(reason);
    if (source === 'config') found.unusable ??= reason;
  }

  for (const file of hop.keyFiles) if (file.source !== 'default') await addFile(file);
  if (found.offers.length > 0) found.unusable = undefined;
  const usual = hop.keyFiles.filter(({ source }) => source === 'default');
  if (!hop.identitiesOnly && inAgent.length > 0) {
    const halves = await Promise.all(usual.map(({ path }) => publicHalfOf(path)));
    [...halves.flatMap((half) => fromAgent(half) ?? []), ...inAgent].forEach(offer);
  }
  for (const file of usual) if (isFile(file.path)) await addFile(file);
  return found;
}
