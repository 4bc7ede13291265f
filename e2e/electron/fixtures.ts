import { _electron, test as base, type ElectronApplication } from '@playwright/test';
import { Home, ROOT, type Plugin } from '../support/home';
import { addStoppedBot } from '../support/stopped-bot';
import { Screen } from '../window/screen';
import { desktopEnv, ELECTRON_FLAGS, runnableElectron } from './desktop';

interface Fixtures {
  home: Home;
  plugin: Plugin;
  /** The folder that Electron runs. */
  appFolder: string;
  /** Starts the built app in the home. */
  launch: (...args: string[]) => Promise<ElectronApplication>;
  /** The app, started in a home that holds `plugin`. */
  app: ElectronApplication;
  ui: Screen;
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from this pattern. */
export const test = base.extend<Fixtures, { electron: string | undefined }>({
  electron: [({}, use) => use(runnableElectron()), { scope: 'worker', timeout: 0 }],

  async home({}, use) {
    const home = new Home();
    await use(home);
    home.remove();
  },

  plugin: async ({ home }, use) => use(await addStoppedBot(home)),

  appFolder: ROOT,

  async launch({ electron, home, appFolder }, use) {
    base.skip(!electron);
    const apps: ElectronApplication[] = [];
    await use(async (...args) => {
      // Playwright hangs if it attaches while a window is being made. It holds the app back until it has attached,
      // but only if it is given no `executablePath`, and finds Electron itself.
      const app = await _electron.launch({
        args: [...ELECTRON_FLAGS, appFolder, ...args],
        env: desktopEnv(home) as Record<string, string>,
        colorScheme: null,
      });
      apps.push(app);
      return app;
    });
    for (const app of apps) await app.close();
  },

  async app({ launch, plugin }, use) {
    void plugin;
    await use(await launch());
  },

  async ui({ app }, use) {
    const ui = new Screen(await app.firstWindow());
    await ui.headline.waitFor();
    await use(ui);
  },
});

export const windowCount = (app: ElectronApplication): Promise<number> =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length);

/** As the title bar's button does. */
export const closeWindow = (app: ElectronApplication): Promise<void> =>
  app.evaluate(({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0]?.close()));
