import { envWithNode, openclawHost } from '../rig/host';
import { sparePort } from '../rig/serve';
import type { Home, Plugin } from '../support/home';
import { makeUnknown } from '../window/states';

/** A build that we did not ship for, beside a real OpenClaw, and an environment in which it can be rehearsed. */
export async function addNewBuild(home: Home): Promise<{ plugin: Plugin; env: NodeJS.ProcessEnv }> {
  const { core, node } = await openclawHost('2026.9.5');
  const plugin = await home.addPlugin({
    whole: true,
    core,
    config: { gateway: { port: await sparePort() } },
  });
  makeUnknown(plugin);
  // Offline, so that the comparison with npm ends at once.
  return { plugin, env: { npm_config_offline: 'true', PATH: envWithNode(node).PATH } };
}
