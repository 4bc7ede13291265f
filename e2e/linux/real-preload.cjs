// Preloaded into OpenClaw on a machine, from the rig's folder there: see real-bot.ts.
const fs = require('node:fs');
const { registerHooks } = require('node:module');
const { join } = require('node:path');

// A manager may run `openclaw` with a clean environment. That must not reach the outside either.
Object.assign(process.env, { ...require('./env.json'), ...process.env });
require('./loopback.cjs');

const crashSwitch = join(__dirname, 'crash-on-patch');
const isGateway = process.argv[2] === 'gateway' && /^(run$|--|$)/.test(process.argv[3] ?? '');
const isPatched = (bundle) => fs.readFileSync(bundle).includes('\n// feishu-patch format=');

if (isGateway && fs.existsSync(crashSwitch) && isPatched(fs.readFileSync(crashSwitch, 'utf8'))) {
  registerHooks({
    resolve(specifier, context, next) {
      if (specifier.includes('monitor.account-')) {
        fs.writeSync(2, 'The test rig ends this gateway, which was loading a patched plugin.\n');
        process.reallyExit(1);
      }
      return next(specifier, context);
    },
  });
}
