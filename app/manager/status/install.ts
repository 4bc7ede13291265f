// Builds the status of one copy of the plugin, as the window and the CLI get it.
import type { Finding, Install } from '../api';
import type { Context } from '../context';
import type { FoundCopy } from '../discovery/bots';
import { readFacts, type CopyFacts } from './facts';
import { findingsOf } from './findings';
import { NO_PROBE, probeGateway, type GatewayProbe } from './gateway';
import { situationOf } from './situation';

export interface CopyStatus {
  facts: CopyFacts;
  /** All of them, also those that the situation leaves out. */
  findings: Finding[];
  install: Install;
}

/** `knownProbe` saves a second probe if the caller has made one. */
export async function statusOf(
  context: Context,
  copy: FoundCopy,
  knownProbe?: GatewayProbe,
): Promise<CopyStatus> {
  const probe = copy.active === false ? NO_PROBE : (knownProbe ?? (await probeGateway(copy.bot)));
  const facts = await readFacts(context, copy, probe);
  const findings = findingsOf(context, copy.bot, probe, [copy, facts]);
  const situation = situationOf(facts, findings);
  return { facts, findings, install: { ...facts.install, situation } };
}

export const installOf = async (context: Context, copy: FoundCopy): Promise<Install> =>
  (await statusOf(context, copy)).install;
