#!/usr/bin/env node
// Starts the command. Compiling it would be a third of a `status`, so what V8 has compiled is kept.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CODE_CACHE, requireCached } from '../common/code-cache';
import type * as App from '../index';

const root = join(__dirname, '..', '..');

// Only an installed package has a cache. A copy of the command, on a server or in a scheduled job, must hold and run
// nothing that its hash does not cover. It has no package.json, and whatever has checked it loads it with `require`.
const isInstalled = require.main === module && existsSync(join(root, 'package.json'));

async function load(): Promise<typeof App> {
  if (!isInstalled) return import('../index');
  const { exports, save } = requireCached<typeof App>(
    join(__dirname, 'main.cjs'),
    join(root, CODE_CACHE),
    require,
  );
  // V8 compiles a function when it first runs, and every command begins with the scan that `status` consists of.
  if (process.argv.includes('status')) process.once('exit', (code) => code === 0 && save());
  return exports;
}

void load().then((app) => app.runCommand());
