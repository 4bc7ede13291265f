// OpenClaw's Claude CLI back end on the rig. A chat takes it with `/model ${CLAUDE_MODEL}`.
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { writeFile } from '../support/home';
import type { Rig } from './rig';

export const CLAUDE_MODEL = 'claude-cli/claude-sonnet-5';
/** The bundled plugin that has the back end, for `plugins.allow`. */
export const CLAUDE_PLUGIN = 'anthropic';

/** Puts a `claude` that plays the rig's scripts first on the gateway's PATH. To be called before it starts. */
export function addClaude(rig: Rig): void {
  const bin = join(rig.home, 'claude-bin');
  const program = join(import.meta.dirname, 'claude-program.mjs');
  const script = `#!/bin/sh\nexec "${rig.host.node}" "${program}" http://127.0.0.1:${rig.model.port}/v1 "$@"\n`;
  chmodSync(writeFile(join(bin, 'claude'), script), 0o755);
  rig.env.PATH = [bin, rig.env.PATH].join(delimiter);
}
