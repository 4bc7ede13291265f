// One OpenClaw: a state dir with its config read.
import { delimiter } from 'node:path';
import { readConfig, type Config } from './config';
import { feishuAccounts, gatewayPort, gatewayUsesTls, isPluginEnabled } from './config-facts';
import type { Endpoint } from './health';
import type { Platform } from './platform';
import { configFileIn, nominalPath, profileFlagOf, type StateDir } from './state-dirs';

export interface Host extends StateDir {
  /** Null if there is no config file. */
  config: Config | null;
  endpoint: Endpoint;
}

export function readHost(dir: StateDir, { env }: Platform): Host {
  const configPath = dir.configPath ?? configFileIn(dir.path);
  const config = configPath
    ? readConfig(configPath, env.OPENCLAW_INCLUDE_ROOTS?.split(delimiter).filter(Boolean))
    : null;
  const published = dir.guest?.kind === 'docker' ? dir.guest.port : undefined;
  const port = published ?? dir.port ?? gatewayPort(config?.value, profileFlagOf(nominalPath(dir)));
  return { ...dir, configPath, config, endpoint: { port, tls: gatewayUsesTls(config?.value) } };
}

/** Whether a gateway on this config loads the Feishu bundle at all. */
export const startsFeishu = ({ config }: Host): boolean =>
  isPluginEnabled(config?.value, 'feishu') && feishuAccounts(config?.value).length > 0;
