// What a search found, as the user is told it.
import { findBundles, PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { advise, toProblem } from '../advice';
import type { Scan } from '../api';
import type { Context } from '../context';
import { describe } from './install';
import { settingsWarnings } from '../operations/settings';
import { dataDirOf, reinstallCommand } from '../discovery/bots';
import type { Survey } from '../discovery/search';

const WHY_NOT = {
  en: `It is another maker’s plugin with its own code. The patch fits only ${PLUGIN_PACKAGE}.`,
  zh: `这是其他作者的插件，代码并不相同。补丁只适用于 ${PLUGIN_PACKAGE}。`,
};

export async function report(context: Context, { sites, hosts, searched }: Survey): Promise<Scan> {
  const scan: Scan = { installs: [], searched, lookAlikes: [], warnings: [] };
  for (const { host, copies } of hosts) {
    if (host.config?.error) scan.warnings.push(advise('broken-config', host.config.error));
    scan.warnings.push(...settingsWarnings(dataDirOf(host)));
    for (const { packageName, version, root: path } of copies.filter((copy) => !copy.retired)) {
      if (packageName !== PLUGIN_PACKAGE) {
        scan.lookAlikes.push({ packageName, version: version ?? 'unknown', path, why: WHY_NOT });
      } else if (findBundles(path).length === 0) {
        scan.warnings.push(
          advise('no-bundle', { path, ...reinstallCommand(context, { host, version: null }) }),
        );
      }
    }
  }
  for (const outcome of await Promise.allSettled(sites.map((site) => describe(context, site)))) {
    if (outcome.status === 'fulfilled') scan.installs.push(outcome.value);
    else if (toProblem(outcome.reason).code === 'patch-damaged') throw outcome.reason;
    else scan.warnings.push(toProblem(outcome.reason));
  }
  return scan;
}
