// A systemd user service for the rig's gateway. No service manager runs in a test, so `systemctl` is a stand-in:
// it knows three verbs, and really stops and starts the gateway.
import { chmodSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { writeFile } from '../support/home';
import type { Rig } from './rig';
import { listen, readBody } from './serve';

const UNIT = 'openclaw-gateway.service';

export interface Service {
  /** The rig's, with the stand-in on its PATH. */
  env: NodeJS.ProcessEnv;
  /** The gateway runs on, as if it had been started in a terminal. */
  remove(): void;
}

const clientFor = (port: number) => `#!${process.execPath}
fetch('http://127.0.0.1:${port}', { method: 'POST', body: process.argv.slice(2).join(' ') }).then(async (reply) => {
  console.log(await reply.text());
  process.exitCode = reply.ok ? 0 : 1;
});
`;

export async function addService(rig: Rig): Promise<Service> {
  async function obey(command: string): Promise<string> {
    const verb = new RegExp(`^--user (\\S+) -- ${UNIT}$`).exec(command)?.[1];
    if (verb === 'is-active') return rig.isRunning ? 'active' : 'inactive';
    if (verb === 'restart') {
      await rig.stop();
      rig.launch();
    } else if (verb !== 'reset-failed') throw new Error(`The stand-in does not know: systemctl ${command}`);
    return '';
  }
  const server = await listen(
    createServer((request, response) => {
      void readBody(request)
        .then(obey)
        .then(
          (said) => response.end(said),
          (error: unknown) => response.writeHead(500).end(String(error)),
        );
    }),
  );
  const bin = join(rig.home, 'bin');
  chmodSync(writeFile(join(bin, 'systemctl'), clientFor(server.port)), 0o755);
  const unit = writeFile(
    join(rig.home, '.config', 'systemd', 'user', UNIT),
    `[Service]\nExecStart="${rig.host.node}" "${join(rig.host.core, 'openclaw.mjs')}" gateway run\n`,
  );
  return {
    env: { ...rig.env, PATH: [bin, rig.env.PATH].join(delimiter) },
    remove() {
      rmSync(unit, { force: true });
      server.close();
    },
  };
}
