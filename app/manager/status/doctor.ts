// Answers "why do I not see the card?".
import { orElse } from '../../common/read';
import { APP_VERSION } from '../../common/version';
import { userHome } from '../../openclaw/platform';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import type { Diagnosis, Finding } from '../api';
import type { Context } from '../context';
import type { FoundBot, FoundCopy } from '../discovery/bots';
import { checkConnection, knownConnection } from './connection';
import type { CopyFacts } from './facts';
import { findingsOf } from './findings';
import { NO_PROBE, probeGateway, type GatewayProbe } from './gateway';
import { inspectSetUp } from './inspection';
import { statusOf } from './install';
import { readEvidence } from './read-evidence';

const ANSWER_WITHIN_MS = 5_000;

const reportedFacts = ({ bot, install: { patch, lastTurn, ...install } }: CopyFacts) => ({
  OpenClaw: bot.hostVersion ?? 'not known',
  Plugin: `${PLUGIN_PACKAGE} ${install.version}`,
  Bundle: install.bundle,
  'SHA-256': install.sha256,
  Status: install.status,
  Patch: patch?.by === 'us' ? `revision ${patch.revision}` : (patch?.by ?? 'none'),
  Support: install.support ?? 'none',
  'In use': String(install.active ?? 'not known'),
  Gateway: install.gateway,
  Feishu: install.connection,
  'Last turn': lastTurn
    ? `${orElse(() => new Date(lastTurn.at).toISOString(), '?')}, ${lastTurn.calls} calls`
    : 'none',
});

/** Built from named facts alone. No text of the config, the environment or a log gets in, so no secret can. */
function writeReport(context: Context, bot: FoundBot, findings: Finding[], copy?: CopyFacts): string {
  const facts = {
    App: `Feishu Patch Manager ${APP_VERSION} on ${context.platform.os}`,
    ...(copy && reportedFacts(copy)),
  };
  const text = [
    ...Object.entries(facts).map(([name, value]) => `${name}: ${value}`),
    ...findings.map(({ severity, code, what }) => `${severity} ${code}: ${what.en}`),
  ].join('\n');
  const home = bot.host?.home ?? userHome(context.platform);
  return home.length > 1 ? text.replaceAll(home, '~') : text;
}

type Inspector = (context: Context, copy: FoundCopy, probe: GatewayProbe) => Promise<void>;

async function diagnoseWith(
  inspectors: Inspector[],
  context: Context,
  bot: FoundBot,
  copy?: FoundCopy,
): Promise<Diagnosis> {
  const probe = copy && copy.active !== false ? await probeGateway(bot, ANSWER_WITHIN_MS) : NO_PROBE;
  // One at a time: on a small machine, a second process of OpenClaw's can make the first miss its answer.
  if (copy) for (const inspect of inspectors) await inspect(context, copy, probe);
  const status = copy && (await statusOf(context, copy, probe));
  const findings = status?.findings ?? findingsOf(context, bot, NO_PROBE);
  return {
    connection: status?.install.connection ?? 'unknown',
    findings,
    report: writeReport(context, bot, findings, status?.facts),
  };
}

const checkUnknownConnection: Inspector = async (context, copy, probe) => {
  if (!knownConnection(context, copy.bot, probe, readEvidence(copy.bot, probe)))
    await checkConnection(context, copy, probe);
};

/** `cached` is for a check that the user did not ask for: a reading of the connection that is still current will do. */
export const diagnose = (
  context: Context,
  bot: FoundBot,
  copy?: FoundCopy,
  { cached }: { cached?: boolean } = {},
): Promise<Diagnosis> =>
  diagnoseWith([cached ? checkUnknownConnection : checkConnection, inspectSetUp], context, bot, copy);

/** For an operation that has failed. The bot may be down meanwhile, so its plugins are not inspected. */
export const failureReport = async (context: Context, bot: FoundBot, copy?: FoundCopy): Promise<string> =>
  (await diagnoseWith([checkUnknownConnection], context, bot, copy)).report;
