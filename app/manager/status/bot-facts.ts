// What is true of a bot, whichever copy of the plugin it loads.
import { join } from 'node:path';
import { isFile } from '../../common/read';
import { agentNames, isVerbose } from '../../openclaw/config-facts';
import { expectedRestarter } from '../../openclaw/restarter';
import type { BotFacts } from '../api';
import { isPractice, type FoundBot } from '../discovery/bots';
import { SETTINGS } from '../stores/formats';
import { versionOfHost } from './gateway';

export function readBotFacts(bot: FoundBot): BotFacts {
  const { id, name, host, dataDir } = bot;
  const hostVersion = versionOfHost(bot);
  return {
    id,
    name,
    agents: agentNames(host?.config?.value),
    stateDir: host?.path ?? null,
    practice: isPractice(bot),
    hostVersion,
    hasSettings: isFile(join(dataDir, SETTINGS.file)),
    verbose: isVerbose(host?.config?.value),
    restartBy: expectedRestarter(host, hostVersion),
  };
}
