// What a container's mounts mean for the card.
import type { Host } from '../../openclaw/host';
import { containerOf, isOnMount } from '../../openclaw/place';
import { advise, note, warning } from '../advice';
import type { Finding } from '../api';
import type { Context } from '../context';
import type { FoundCopy } from '../discovery/bots';

export function containerFindings({ platform }: Context, copy: FoundCopy, host: Host): Finding[] {
  const container = containerOf(platform.env);
  if (!container || isOnMount(container, copy.bundle)) return [];
  if (container.isHelper) return [warning(advise('plugin-in-stopped-container'))];
  return isOnMount(container, host.path)
    ? [note(advise('lost-on-recreation', { path: copy.pluginRoot }))]
    : [warning(advise('state-lost-on-recreation', { path: host.path }))];
}
