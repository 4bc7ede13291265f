import { sparePort } from '../rig/serve';
import type { Home, Plugin, PluginOptions } from './home';

/** A plugin whose gateway is not running, on a port that this process has found free. */
export const addStoppedBot = async (home: Home, options: PluginOptions = {}): Promise<Plugin> =>
  home.addPlugin({ ...options, config: { gateway: { port: await sparePort() } } });
