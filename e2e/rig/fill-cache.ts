// Fetches ahead the bots that most tests use. Otherwise the first test to need one does, and all the others wait for it.
import { DEFAULT_PAIRING } from '../../app/openclaw/pairings';
import { installedHome } from './home';
import { openclawHost } from './host';

for (const { host, plugin } of [DEFAULT_PAIRING, { host: '2026.7.35', plugin: '2026.7.35' }]) {
  await installedHome(await openclawHost(host), plugin);
}
