// What is true of a bot, whichever copy of the plugin it loads.
import { join } from 'node:path';
import { isFile } from '../../common/read';
import { agentNames, isVerbose } from '../../openclaw/config-facts';
import { accountOf } from '../../openclaw/account';
import { expectedRestarter } from '../../openclaw/restarter';
import type { BotFacts } from '../api';
import type { Context } from '../context';
import { isPractice, type FoundBot } from '../discovery/bots';
import { SETTINGS } from '../stores/formats';

export function readBotFacts({ platform }: Context, bot: FoundBot): BotFacts {
  const { id, name, host, hostVersion, dataDir } = bot;
  return {
    id,
    name,
    agents: agentNames(host?.config?.value),
    stateDir: host?.path ?? null,
    account: accountOf(platform, host?.path),
    practice: isPractice(bot),
    hostVersion,
    hasSettings: isFile(join(dataDir, SETTINGS.file)),
    verbose: isVerbose(host?.config?.value),
    restartBy: expectedRestarter(host, hostVersion),
  };
}
