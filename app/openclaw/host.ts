// One OpenClaw: a state dir with its config read.
import { delimiter, join } from 'node:path';
import { isLink, tryReadText } from '../common/read';
import { readConfig, type Config } from './config';
import type { Edit } from './config-edit';
import { feishuAccounts, gatewayPort, gatewayUsesTls, isPluginEnabled } from './config-facts';
import { managedBy, type ManagedBy } from './config-guards';
import type { Endpoint } from './health';
import { expandTilde, type Platform } from './platform';
import { parseEnvFile } from './service-files';
import { configFileIn, nominalPath, profileFlagOf, type StateDir } from './state-dirs';

export interface Host extends StateDir {
  /** Null if there is no config file. */
  config: Config | null;
  /** The folders besides its own from which the config may include files. */
  includeRoots: string[];
  managedBy?: ManagedBy;
  /** Null where a person can use `openclaw config set`. No line is needed then, and the parser is slow to load. */
  lineOfEdit: ((bytes: Buffer, edit: Edit) => number) | null;
  endpoint: Endpoint;
}

/** That command refuses most includes, drops comments, and replaces a link with a file. */
const suitsConfigSet = ({ path, files, isPlainJson }: Config) =>
  files.length === 1 && isPlainJson && !isLink(path);

export async function readHost(dir: StateDir, platform: Platform): Promise<Host> {
  const environments = [dir.service?.env, platform.env, parseEnvFile(tryReadText(join(dir.path, '.env')))];
  const includeRoots = environments
    .flatMap((env) => env?.OPENCLAW_INCLUDE_ROOTS?.split(delimiter) ?? [])
    .filter(Boolean)
    .map((root) => expandTilde(root, dir.home));
  const configPath = dir.configPath ?? configFileIn(dir.path);
  const config = configPath ? readConfig(configPath, includeRoots) : null;
  const manager = managedBy(...environments);
  const needsLines = config && (manager || !suitsConfigSet(config));
  const lineOfEdit = needsLines ? (await import('./config-text')).lineOfEdit : null;
  const port = dir.port ?? gatewayPort(config?.value, profileFlagOf(nominalPath(dir)));
  const endpoint = { port, tls: gatewayUsesTls(config?.value) };
  return { ...dir, configPath, config, includeRoots, managedBy: manager, lineOfEdit, endpoint };
}

/** Whether a gateway on this config loads the Feishu bundle at all. */
export const startsFeishu = ({ config }: Host): boolean =>
  isPluginEnabled(config?.value, 'feishu') && feishuAccounts(config?.value).length > 0;
