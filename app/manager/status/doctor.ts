// Answers "why do I not see the card?".
import { dirname } from 'node:path';
import type { ProofOfLife } from '../../../patches/card/contract/proof';
import { orElse } from '../../common/read';
import { APP_VERSION } from '../../common/version';
import { explainUnknown } from '../../engine/classify';
import { feishuAccounts, isPluginEnabled } from '../../openclaw/config-facts';
import { isFeishuReady } from '../../openclaw/health';
import { startsFeishu, type Host } from '../../openclaw/host';
import { userHome } from '../../openclaw/platform';
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { isAtLeast, restartCommand } from '../../openclaw/restart';
import { advise } from '../advice';
import type { Advice, Diagnosis, Finding, Install } from '../api';
import type { Context } from '../context';
import { describe } from './install';
import { takePulse, type Pulse } from './gateway';
import { settingsWarnings } from '../operations/settings';
import { commandFor, openSite, patchedElsewhere, reinstallCommand, type Site } from '../discovery/bots';

const SCOPE_MISSING = 99991672;
const QUOTA_SPENT = 99991403;

/** An error keeps the card away for certain; a warning may, or concerns something else. */
const error = (advice: Advice): Finding => ({ ...advice, severity: 'error' });
const warning = (advice: Advice): Finding => ({ ...advice, severity: 'warning' });

function* aboutTheBundle(context: Context, site: Site, install: Install): Generator<Finding, void, void> {
  const { catalog, bundle } = openSite(context, site);
  const reinstall = reinstallCommand(context, site);
  const cause = install.status === 'unknown' && explainUnknown(bundle, catalog);
  const [patchedCopy] = patchedElsewhere(site, catalog);

  if (install.active === false) yield error(advise('not-in-use', { path: site.pluginRoot }));
  else if (install.lost) yield error(advise('lost'));
  else if (cause === 'line-endings') yield error(advise(cause, reinstall));
  else if (cause) yield warning(advise(cause));
  else if (install.status === 'unknown') yield error(advise('unknown-build', { sha256: install.sha256 }));
  else if (install.status === 'pristine') {
    yield error(
      patchedCopy && install.active
        ? advise('wrong-copy', { path: patchedCopy.root })
        : advise('not-patched'),
    );
  } else if (install.status === 'outdated') {
    const by = install.patch?.by === 'us' ? 'us' : 'shell-installer';
    const action = install.next === 'adopt' ? 'adopt' : 'update';
    yield warning(
      install.canRollBack
        ? { ...advise('outdated', { by }), action }
        : { ...advise('no-original', {}), ...reinstall },
    );
  }
  if (install.active === null && site.host)
    yield warning(advise('which-copy', commandFor(context, site, 'plugins', 'list')));
  if (!install.writable) yield warning(advise('read-only', { path: dirname(site.bundle) }));
}

function* aboutTheConfig(context: Context, site: Site, { config }: Host): Generator<Finding, void, void> {
  const command = (...args: string[]) => commandFor(context, site, ...args);
  // What could not be read would show up as more findings, all of them false.
  if (config?.error) return yield error(advise('broken-config', config.error));
  const accounts = feishuAccounts(config?.value);
  if (!isPluginEnabled(config?.value, 'feishu'))
    yield error(advise('plugin-disabled', command('plugins', 'enable', 'feishu')));
  if (accounts.length === 0) yield error(advise('no-account', command('channels', 'add')));
  for (const { id: account, key, streaming, raw } of accounts) {
    const switchOn = isAtLeast(site.version ?? '', '2026.8')
      ? [`${key}.streaming.mode`, 'partial']
      : [`${key}.streaming`, 'true'];
    if (!streaming)
      yield error(advise('streaming-off', { account, ...command('config', 'set', ...switchOn) }));
    if (raw)
      yield error(
        advise('render-raw', { account, ...command('config', 'set', `${key}.renderMode`, 'auto') }),
      );
  }
  for (const { packageName: name, pluginId, root: path, retired } of site.copies) {
    if (name === PLUGIN_PACKAGE || retired || !isPluginEnabled(config?.value, pluginId)) continue;
    // One that shares our plugin's id cannot be switched off alone.
    const disable = pluginId === 'feishu' ? {} : command('plugins', 'disable', pluginId);
    yield warning(advise('two-plugins', { name, path, ...disable }));
  }
}

function aboutFeishu({ code, account }: NonNullable<ProofOfLife['lastError']>): Finding {
  if (code === SCOPE_MISSING) return error(advise('scope-missing', { account }));
  if (code === QUOTA_SPENT) return error(advise('quota-spent', { account }));
  return warning(advise('feishu-refused', { account, errorCode: code }));
}

function* aboutTheGateway(
  context: Context,
  site: Site,
  host: Host,
  install: Install,
  { health, proof }: Pulse,
): Generator<Finding, void, void> {
  if (!health) return yield error(advise('not-running', restartCommand(host, context.platform)));
  if (install.gateway === 'restart-needed') {
    if (!install.lost) yield (install.patch ? error : warning)(advise('restart-needed'));
  } else if (health.failing && !isFeishuReady(health, host.config?.value)) {
    yield error(advise('unhealthy', commandFor(context, site, 'channels', 'status', '--probe')));
  } else if (install.patch?.by === 'us' && !proof && startsFeishu(host)) {
    yield warning(advise('not-loaded', commandFor(context, site, 'plugins', 'list')));
  }
  if (proof?.lastError) yield aboutFeishu(proof.lastError);
}

/** Built from named facts alone. No text of the config, the environment or a log gets in, so no secret can. */
function writeReport(context: Context, site: Site, install: Install, findings: Finding[]): string {
  const { patch, lastTurn } = install;
  const facts = {
    App: `Feishu Patch Manager ${APP_VERSION} on ${context.platform.os}`,
    Plugin: `${PLUGIN_PACKAGE} ${install.version}`,
    Bundle: install.bundle,
    'SHA-256': install.sha256,
    Status: install.status,
    Patch: patch?.by === 'us' ? `revision ${patch.revision}` : (patch?.by ?? 'none'),
    Support: install.support ?? 'none',
    'In use': String(install.active ?? 'not known'),
    Gateway: install.gateway,
    'Last turn': lastTurn
      ? `${orElse(() => new Date(lastTurn.at).toISOString(), '?')}, ${lastTurn.calls} calls`
      : 'none',
  };
  const text = [
    ...Object.entries(facts).map(([name, value]) => `${name}: ${value}`),
    ...findings.map(({ severity, code, what }) => `${severity} ${code}: ${what.en}`),
  ].join('\n');
  const home = site.host?.home ?? userHome(context.platform);
  return home.length > 1 ? text.replaceAll(home, '~') : text;
}

export async function diagnose(context: Context, site: Site): Promise<Diagnosis> {
  const pulse = await takePulse(site);
  const install = await describe(context, site, pulse);
  const host = install.practice || install.active === false ? null : site.host;
  const findings = [
    ...aboutTheBundle(context, site, install),
    ...(host
      ? [...aboutTheConfig(context, site, host), ...aboutTheGateway(context, site, host, install, pulse)]
      : []),
    ...settingsWarnings(site.dataDir).map(warning),
  ];
  return { findings, report: writeReport(context, site, install, findings) };
}
