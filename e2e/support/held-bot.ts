// A running bot whose `openclaw` does as a test says, from another process and with `sshd` as another user.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { tryReadText } from '../../app/common/read';
import { run } from '../../app/openclaw/run';
import { DATA_FOLDER, PATCH_REPORT_FILE } from '../../patches/card/contract/patch-report';
import { REVISION } from '../../patches/card/contract/revision';
import { holdGatewayLock } from './gateway-lock';
import { writeFile, type Home } from './home';
import { runningGateway } from '../window/states';
import type { Sshd } from '../remote/sshd';

/** A word of OpenClaw's command for each step of a restart. */
const COMMANDS = {
  wait: 'gateway.restart.preflight',
  restart: 'gateway.restart.request',
  health: 'channels',
};

export async function addHeldBot({ home, sshd }: { home: Home; sshd?: Sshd }) {
  const { config, close } = await runningGateway();
  const core = join(home.path, 'core');
  writeFile(join(core, 'package.json'), JSON.stringify({ name: 'openclaw', version: '2026.9.6' }));
  const plugin = await home.addPlugin({ core, config });
  const lock = holdGatewayLock(plugin.stateDir, config.gateway.port, { user: sshd?.owner });
  const facts = {
    core,
    bundle: plugin.bundle,
    size: plugin.pristine.length,
    patchReportPath: join(plugin.stateDir, DATA_FOLDER, PATCH_REPORT_FILE),
    patchReport: { version: 1, revision: REVISION, pid: process.pid },
  };
  writeFile(
    join(core, 'openclaw.mjs'),
    `import fs from 'node:fs';
    const { core, bundle, size, patchReportPath, patchReport } = ${JSON.stringify(facts)};
    const has = (name) => fs.existsSync(core + '/' + name);
    const isRestart = process.argv.includes('${COMMANDS.restart}');
    while (process.argv.some((word) => has('hold-' + word))) await new Promise((go) => setTimeout(go, 20));
    const isPatched = fs.statSync(bundle).size > size;
    if (isRestart) fs.writeFileSync(core + '/loaded', String(isPatched));
    if (isRestart) fs.appendFileSync(core + '/restarts', '.');
    if (isRestart && isPatched && !has('no-card')) fs.writeFileSync(patchReportPath, JSON.stringify({ ...patchReport, loadedAt: Date.now() }));
    if (isRestart) ${lock.renewSource}
    const running = !(has('fragile') && has('loaded') && fs.readFileSync(core + '/loaded', 'utf8') === 'true');
    const feishu = [{ accountId: 'default', running, connected: running }];
    console.log(JSON.stringify({ ok: true, safe: true, channelAccounts: { feishu } }));`,
  );
  return {
    plugin,
    close: () => {
      lock.release();
      close();
    },
    restarts: () => tryReadText(join(core, 'restarts')).length,
    /** A request to restart can outlive the manager that made it. */
    async isRestarting() {
      const found = await run(['pgrep', '-f', `${core}.* ${COMMANDS.restart}`], { timeoutMs: 60_000 });
      return found.exitCode === 0;
    },
    /** That step does not end until the returned function is called. */
    hold(step: keyof typeof COMMANDS): () => void {
      const path = writeFile(join(core, `hold-${COMMANDS[step]}`), '');
      return () => rmSync(path, { force: true });
    },
    /** As after a restart on the original, so that the next install needs one too. */
    unload() {
      for (const path of [facts.patchReportPath, join(core, 'loaded')]) rmSync(path, { force: true });
    },
    /** As after a restart that none of our managers made. */
    loadByHand: (revision = REVISION) =>
      void writeFile(
        facts.patchReportPath,
        JSON.stringify({ ...facts.patchReport, revision, loadedAt: Date.now() }),
      ),
    /** From now on a patch that it loads is taken for a pack's, which does not report in. */
    loadsNoCard: () => void writeFile(join(core, 'no-card'), ''),
    /** From now on its Feishu channel does not survive the card. */
    makeFragile: () => void writeFile(join(core, 'fragile'), ''),
  };
}
