// Apart from `npm test`, since it installs and starts a gateway for every build.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['e2e/builds/*.test.ts'], testTimeout: 240_000, hookTimeout: 900_000 },
});
