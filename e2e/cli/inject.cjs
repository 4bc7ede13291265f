// Makes the nth change to the disk go wrong. The files and the calls before it are real.
// As a preload (`node -r`), it ends the process with SIGKILL at the change that KILL_AT names, or at the first
// whose path contains KILL_ON. At the one that PAUSE_AT names, it says so and waits for its stdin to end.
const fs = require('node:fs/promises');

const CHANGES = ['mkdir', 'writeFile', 'rename', 'rm', 'unlink', 'open'];
const HANDLE_CHANGES = ['writeFile', 'appendFile', 'chmod', 'chown', 'sync'];

/** Calls `before(name, args)` ahead of each change, until the returned function is called. */
function intercept(before) {
  const originals = Object.fromEntries(CHANGES.map((name) => [name, fs[name]]));
  for (const name of CHANGES) {
    fs[name] = async (...args) => {
      if (name !== 'open' || args[1] !== 'r') await before(name, args);
      const result = await originals[name](...args);
      for (const method of name === 'open' ? HANDLE_CHANGES : []) {
        const real = result[method].bind(result);
        result[method] = async (...rest) => {
          await before(method, [args[0], ...rest]);
          return real(...rest);
        };
      }
      return result;
    };
  }
  return () => Object.assign(fs, originals);
}

let left = Number(process.env.KILL_AT);
if (left) intercept(() => --left === 0 && process.kill(process.pid, 'SIGKILL'));

const doomedPath = process.env.KILL_ON;
if (doomedPath)
  intercept((_, [path]) => String(path).includes(doomedPath) && process.kill(process.pid, 'SIGKILL'));

let untilPause = Number(process.env.PAUSE_AT);
if (untilPause) {
  intercept(async () => {
    if (--untilPause !== 0) return;
    console.log('paused');
    await new Promise((resume) => process.stdin.on('end', resume).resume());
  });
}

module.exports = { intercept };
