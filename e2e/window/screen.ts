// The window as a user sees it, in English. For any host: Chromium, Electron or a packaged app.
import type { Locator, Page } from '@playwright/test';

export class Screen {
  readonly status: Locator;
  /** The answer to "is it on?". */
  readonly headline: Locator;
  /** How the last operation ended, if it went well. */
  readonly outcome: Locator;
  readonly steps: Locator;
  readonly bots: Locator;
  readonly dialog: Locator;
  readonly alert: Locator;
  readonly panel: Locator;
  readonly diff: Locator;
  readonly before: Locator;
  readonly after: Locator;

  constructor(readonly page: Page) {
    const region = (name: string) => page.getByRole('region', { name, exact: true });
    this.status = region('Status');
    this.headline = this.status.getByRole('heading');
    this.outcome = this.status.getByRole('status').nth(1);
    this.steps = this.status.getByRole('listitem');
    this.bots = page.getByRole('listbox', { name: 'Bots' }).locator('.bot-row');
    this.dialog = page.getByRole('dialog');
    this.alert = page.getByRole('alert');
    this.panel = page.getByRole('tabpanel');
    this.diff = region('Diff');
    this.before = region('Before');
    this.after = region('After');
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  /** A row of the list, in any language. */
  bot(name: string): Locator {
    return this.page.getByRole('option').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** A button of the status box. */
  action(name: string): Locator {
    return this.button(name, this.status);
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name, exact: true });
  }

  /** Unfolds the last part of the overview. */
  async showDetails(): Promise<void> {
    await this.tab('Overview').click();
    await this.panel.locator('details:not([open]) > summary').click();
  }

  /** A row of the overview's table: today's count, and this month's. */
  replies(name: string): Locator {
    return this.panel.getByRole('row').filter({ hasText: name }).getByRole('cell');
  }

  /** A button of the sidebar. */
  tool(name: string): Locator {
    return this.button(name, this.page.getByRole('navigation'));
  }

  /** Drops a file on the window. Resolves to whether the page took it. */
  drop(name: string, content: Buffer): Promise<boolean> {
    return this.page.evaluate(
      ({ name, bytes }) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        return !document.body.dispatchEvent(
          new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      { name, bytes: [...content] },
    );
  }

  /** The two clicks. With the bot running, the second is "Install and restart" or "Install, restart later". */
  async install(confirm = 'Install'): Promise<void> {
    await this.action('Install').click();
    await this.button(confirm, this.dialog).click();
  }
}
