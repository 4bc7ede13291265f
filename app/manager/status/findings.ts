// Why the card does not show, worked out from facts that have been read already.
import { QUOTA_SPENT, SCOPE_MISSING } from '../../../patches/card/contract/feishu-codes';
import { dirname } from 'node:path';
import type { Refusal } from '../../../patches/card/contract/patch-report';
import { dig } from '../../common/read';
import { APP_ID, grantLink } from '../../compat/feishu-test/console';
import { scopeFor } from '../../compat/feishu-test/scopes';
import { isPluginEnabled } from '../../openclaw/config-facts';
import { accountsIn } from '../../openclaw/config-faults';
import type { Host } from '../../openclaw/host';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { advise, error, warning } from '../advice';
import { commandFor, reinstall } from '../advice/remedies';
import type { Advice, Finding, Usage } from '../api';
import type { Context } from '../context';
import { isPractice, type FoundBot, type FoundCopy } from '../discovery/bots';
import { settingsFaults } from '../stores/settings';
import type { Alteration } from './alteration';
import { accessFindings, sharedHistoryFindings, configFindings } from './config-findings';
import { containerFindings } from './container-findings';
import { isTest, openFailures, openSkip, type Evidence } from './evidence';
import type { CopyFacts } from './facts';
import { findingsOfRecord } from './feishu-test-findings';
import type { GatewayProbe } from './gateway';
import { gatewayFindings } from './gateway-findings';
import { knownSetUp } from './inspection';
import { recentFailures, usageOf } from './usage';

type Findings = Generator<Finding, void, void>;

/** The way back from a damaged bundle: its backup if there is one, else a fresh plugin. */
export const adviseOnDamage = (context: Context, copy: FoundCopy, facts: CopyFacts): Advice | null =>
  facts.damage &&
  advise(facts.damage, {
    path: copy.bundle,
    remedy: facts.hasOriginal ? null : reinstall(context, copy.bot, copy.version),
  });

function alterationFinding(context: Context, copy: FoundCopy, alteration: Alteration): Finding {
  const details = { path: copy.bundle, ...reinstall(context, copy.bot, copy.version) };
  return alteration === 'foreign-patch'
    ? error(advise(alteration, details))
    : warning(advise(alteration, { ...details, version: copy.version ?? 'unknown' }));
}

function* bundleFindings(context: Context, copy: FoundCopy, facts: CopyFacts): Findings {
  const { status, active, lost, patch, published, sha256, canRollBack, writable, locked } = facts.install;
  const damage = adviseOnDamage(context, copy, facts);
  if (facts.alteration && active !== false) yield alterationFinding(context, copy, facts.alteration);
  if (active === false) yield error(advise('not-in-use', { path: copy.pluginRoot }));
  else if (damage) yield (facts.damage === 'edited-patch' ? warning : error)(damage);
  else if (lost) yield error(facts.packDoesNotFit ? advise('pack-does-not-fit') : advise('lost'));
  else if (status === 'unknown' && !published && !facts.alteration)
    yield error(advise('unknown-build', { sha256 }));
  else if (!patch) {
    const elsewhere = active && facts.patchedCopy?.inactiveReason !== 'retired' && facts.patchedCopy;
    yield error(elsewhere ? advise('wrong-copy', { path: elsewhere.pluginRoot }) : advise('not-patched'));
  } else if (status === 'outdated') {
    yield warning(
      canRollBack
        ? advise('outdated', { by: patch.by === 'us' ? 'us' : 'shell-installer' })
        : { ...advise('no-original', {}), ...reinstall(context, copy.bot, copy.version) },
    );
  }
  if (facts.givenUp) yield warning(advise('already-tried', facts.givenUp));
  if (active === null && copy.bot.host)
    yield warning(advise('which-copy', commandFor(context, copy.bot, 'plugins', 'list')));
  if (!writable) yield warning(advise('read-only', { path: dirname(copy.bundle) }));
  if (locked) yield warning(advise('locked', { pid: null }));
}

function* missingPluginFindings(context: Context, bot: FoundBot, host: Host): Findings {
  const present = bot.plugins.filter(({ retired }) => !retired);
  const isEnabled = ({ pluginId }: { pluginId: string }) => isPluginEnabled(host.config?.value, pluginId);
  const other = present.find((plugin) => plugin.packageName !== PLUGIN_PACKAGE && isEnabled(plugin));
  const ours = present.find(({ packageName }) => packageName === PLUGIN_PACKAGE);
  const remedy = reinstall(context, bot, null);
  if (other) yield error(advise('other-plugin', { name: other.packageName, path: other.root }));
  else if (ours) yield error(advise('no-bundle', { path: ours.root, ...remedy }));
  else yield error(advise('no-plugin', { path: host.path, ...remedy }));
}

function explainRefusal(account: string, { code, scopes }: Refusal, config: unknown): Finding {
  if (code === SCOPE_MISSING) {
    // The plugin keeps an account's name in lower case.
    const configured = accountsIn(config).find(({ id }) => id.toLowerCase() === account.toLowerCase());
    const setting = (key: string) => configured && dig(config, ...configured.pathOf(key));
    const appId =
      [setting('appId')].find((id): id is string => typeof id === 'string' && APP_ID.test(id)) ?? null;
    const lacking = scopes?.length ? scopes : [scopeFor('card')];
    const link = grantLink({ appId, isLark: setting('domain') === 'lark' }, lacking);
    return error(advise('scope-missing', { account, appId, scopes: lacking, link }));
  }
  if (code === QUOTA_SPENT) return error(advise('quota-spent', { account }));
  return error(advise('feishu-refused', { account, errorCode: code }));
}

function* feishuFindings(evidence: Evidence, config: unknown): Findings {
  for (const failure of openFailures(evidence)) {
    if (isTest(failure)) {
      const errors = findingsOfRecord(failure).filter(({ severity }) => severity === 'error');
      // A test that got no answer does not show that the card is kept away.
      yield* failure.outcome === 'refused' ? errors : errors.map(warning);
    } else if (failure.refusal) yield explainRefusal(failure.account, failure.refusal, config);
  }
}

/** An outlook of more than a week rests on too few days to call for anybody. */
const QUOTA_NOTICE_MS = 7 * 86_400_000;

const isQuotaLow = ({ today, quotaRunsOutOn }: Usage): boolean =>
  quotaRunsOutOn !== null && Date.parse(quotaRunsOutOn) - Date.parse(today) <= QUOTA_NOTICE_MS;

function* botFindings(
  context: Context,
  bot: FoundBot,
  probe: GatewayProbe,
  copy?: [FoundCopy, CopyFacts],
): Findings {
  const { host } = bot;
  if (copy) yield* bundleFindings(context, ...copy);
  if (!host || copy?.[0].active === false) return;
  if (!copy) yield* missingPluginFindings(context, bot, host);
  if (host.config?.error) yield error(advise('broken-config', host.config.error));
  if (copy && !isPractice(bot)) {
    const { install, evidence } = copy[1];
    const patchReport = install.runningRevision === null ? null : probe.patchReport;
    const setUp = knownSetUp(context, bot, probe);
    // What could not be read would show up as more findings, all of them false.
    if (!host.config?.error) yield* configFindings(context, copy[0], host, setUp, openSkip(evidence));
    yield* accessFindings(context, copy[0], host);
    yield* containerFindings(context, copy[0], host);
    yield* gatewayFindings(context, bot, host, copy[1], probe);
    if (patchReport?.missing?.length)
      yield warning(advise('signals-missing', { signals: patchReport.missing }));
    if (install.patch?.by === 'us') {
      const refusals = [...feishuFindings(evidence, host.config?.value)];
      yield* refusals;
      if (!refusals.some(({ code }) => code === 'quota-spent') && isQuotaLow(usageOf(bot.dataDir)))
        yield warning(advise('quota-low'));
    }
    const count = recentFailures(bot.dataDir);
    if (count > 0) yield warning(advise('answers-lost', { count }));
    if (!host.config?.error) yield* sharedHistoryFindings(context, bot, host, setUp);
  }
  yield* settingsFaults(bot.dataDir).map(warning);
}

/** Without `copy`, for a bot that has no plugin that we could patch. */
export const findingsOf = (
  context: Context,
  bot: FoundBot,
  probe: GatewayProbe,
  copy?: [FoundCopy, CopyFacts],
): Finding[] =>
  [...botFindings(context, bot, probe, copy)].map((finding) => ({
    ...finding,
    subject: { ...finding.subject, bot: bot.id },
  }));
