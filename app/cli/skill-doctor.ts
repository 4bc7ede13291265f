// The script of the OpenClaw skill. It is built with no code that writes, so an agent cannot misuse it.
import { join } from 'node:path';
import { errorMessage } from '../common/read';
import { createContext } from '../manager/context';
import { diagnose } from '../manager/status/doctor';
import { search } from '../manager/discovery/search';

/** `<state>/skills/feishu-patch`, laid out as the package is. */
const root = join(__dirname, '..', '..');

async function main(): Promise<string> {
  const context = createContext({ root, stateDir: join(root, '..', '..') });
  const { bots } = await search(context);
  const inUse = bots.flatMap(({ copies }) => copies).filter(({ active }) => active !== false);
  const parts = await Promise.all(
    inUse.map(async (copy) => {
      const { report, findings, connection } = await diagnose(context, copy.bot, copy);
      const steps = findings.map(({ code, next, command }) =>
        `Next step for ${code}: ${next.en} ${command ?? ''}`.trim(),
      );
      const allClear =
        connection === 'connected' ? 'Nothing is wrong.' : 'Nothing is wrong that shows from here.';
      const isHealthy = findings.every(({ severity }) => severity === 'note');
      return [report, ...(isHealthy ? [allClear] : []), ...steps].join('\n');
    }),
  );
  return parts.join('\n\n') || 'This OpenClaw has no @openclaw/feishu plugin in use.';
}

main().then(console.log, (error: unknown) => {
  console.error(`The patch could not be checked: ${errorMessage(error)}`);
  process.exitCode = 1;
});
