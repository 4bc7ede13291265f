// The hosts and plugins that our tests run together. The tests take their versions from here.

export interface Pairing {
  host: string;
  plugin: string;
}

/** What a new install gives: the newest OpenClaw, which is ahead of its plugin. */
export const DEFAULT_PAIRING: Pairing = { host: '2026.9.6', plugin: '2026.9.5' };
