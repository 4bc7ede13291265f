// Scratch homes that hold real plugin builds, for tests that need no gateway.
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sha256 } from '../../app/engine/hash';
import { currentPlatform, type Platform } from '../../app/openclaw/platform';
import { run, type Finished } from '../../app/openclaw/run';
import { pluginBuild } from '../../patches/tools/builds';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist', 'cli', 'feishu-patch.cjs');
export const PROJECT = 'openclaw-feishu-dc69f44688';

/** Reserved and never listened on, so that no test asks after a gateway that is not its own. */
export const DEAD_PORT = 1;

export interface PluginOptions {
  version?: string;
  /** Relative to the home. */
  stateDir?: string;
  /** Relative to the state dir. By default, where OpenClaw installs it. */
  at?: string;
  /** The whole package, as a rehearsal needs, and not only its bundle and manifests. */
  whole?: boolean;
  /** The `openclaw` package to link into the plugin, as OpenClaw's installer does. */
  core?: string;
  /** Merged over the default config's top level. */
  config?: object;
}

export interface Plugin {
  stateDir: string;
  root: string;
  bundle: string;
  pristine: Buffer;
  /** The bundle's hash as it is now. */
  hash: () => string;
}

export function writeFile(path: string, content: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** The built CLI, as a user whose home is the environment's would run it. */
export const cliWith =
  (env: NodeJS.ProcessEnv) =>
  (...args: string[]): Promise<Finished> =>
    run([process.execPath, CLI, ...args], {
      env: { ...env, FEISHU_PATCH_HOME_ONLY: '1' },
      cwd: env.HOME,
      timeoutMs: 600_000,
    });

export class Home {
  private readonly top = realpathSync.native(mkdtempSync(join(tmpdir(), 'fpm-')));
  readonly path = join(this.top, '张三 的 home');

  /** Keeps the search, and the app's own data, inside this home. */
  readonly env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^(OPENCLAW_|XDG_CONFIG_HOME|SUDO_|SSH_)/.test(name)),
    ),
    HOME: this.path,
    USERPROFILE: this.path,
    APPDATA: join(this.path, 'AppData', 'Roaming'),
    LOCALAPPDATA: join(this.path, 'AppData', 'Local'),
    FEISHU_PATCH_HOME_ONLY: '1',
    // The command speaks the locale's language.
    LC_ALL: 'C.UTF-8',
    // Whatever a test fetches comes through the developer's own registry settings and cache.
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(currentPlatform().accountHome, '.npmrc'),
    npm_config_cache: process.env.npm_config_cache ?? join(currentPlatform().accountHome, '.npm'),
  };

  constructor() {
    mkdirSync(this.path);
  }

  /** For `createManager`. */
  get platform(): Platform {
    return { ...currentPlatform(), env: this.env, accountHome: this.path };
  }

  async addPlugin(options: PluginOptions = {}): Promise<Plugin> {
    const {
      version = '2026.9.5',
      at = join('npm', 'projects', PROJECT, 'node_modules', '@openclaw', 'feishu'),
    } = options;
    const build = await pluginBuild(version);
    const stateDir = join(this.path, options.stateDir ?? '.openclaw');
    const root = join(stateDir, at);
    const parts = options.whole ? ['.'] : ['package.json', 'openclaw.plugin.json', build.bundle];
    for (const part of parts) cpSync(join(build.root, part), join(root, part), { recursive: true });
    if (options.core) {
      mkdirSync(join(root, 'node_modules'), { recursive: true });
      symlinkSync(options.core, join(root, 'node_modules', 'openclaw'), 'junction');
    }
    const config = {
      gateway: { port: DEAD_PORT },
      channels: { feishu: { appId: 'cli_made_up', appSecret: 'made-up-secret' } },
      ...options.config,
    };
    writeFile(join(stateDir, 'openclaw.json'), JSON.stringify(config, null, 2));
    const bundle = join(root, build.bundle);
    return { stateDir, root, bundle, pristine: build.bytes, hash: () => sha256(readFileSync(bundle)) };
  }

  /** Runs the built CLI in this home. */
  readonly cli = cliWith(this.env);

  remove(): void {
    rmSync(this.top, { recursive: true, force: true });
  }
}
