// What mends a cause in OpenClaw: as data, and as the command that a person would type.
import { PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { openClawCommand } from '../../openclaw/restart';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import type { Remedy } from './wording';

export const commandFor = ({ platform }: Context, { host }: FoundBot, ...args: string[]): Remedy => ({
  command: openClawCommand(host, args, platform),
});

export const configure = (context: Context, bot: FoundBot, key: string, value: string | boolean): Remedy => ({
  ...commandFor(context, bot, 'config', 'set', key, String(value)),
  fix: { kind: 'configure', key, value },
});

export const reinstall = (context: Context, bot: FoundBot, version: string | null): Remedy => ({
  ...commandFor(
    context,
    bot,
    'plugins',
    'install',
    PLUGIN_PACKAGE + (version ? `@${version}` : ''),
    '--force',
  ),
  fix: { kind: 'reinstall', version },
});
