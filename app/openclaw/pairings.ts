// The hosts and plugins that our tests run together. The tests take their versions from here.

export interface Pairing {
  host: string;
  plugin: string;
}

/** What a new install gives: the newest OpenClaw, which is ahead of its plugin. */
export const DEFAULT_PAIRING: Pairing = { host: '2026.9.6', plugin: '2026.9.5' };

/** `npm run test:builds` plays the core turns on each. */
export const testedPairings = (plugins: string[]): Pairing[] => [
  ...plugins.map((version) => ({ host: version, plugin: version })),
  ...(plugins.includes(DEFAULT_PAIRING.plugin) ? [DEFAULT_PAIRING] : []),
];
