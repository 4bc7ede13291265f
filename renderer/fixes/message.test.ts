import { expect, it, vi } from 'vitest';
import { forwardingMessage } from './message';

vi.mock('../state/store', () => ({}));

it.each(['en', 'zh'])(
  'gives the raw cause, and names PowerShell ahead of a Windows command, in %s',
  (language) => {
    const advice = {
      what: { en: 'Down.', zh: '已停止。' },
      next: { en: 'Start.', zh: '启动。' },
      detail: 'EADDRINUSE',
      command: "$env:A='b'; openclaw",
    };
    const lines = forwardingMessage(
      advice,
      { name: 'sales', stateDir: 'C:\\bot', shell: 'PowerShell' },
      language,
    ).split('\n');
    expect(lines).toContainEqual(expect.stringContaining(advice.detail));
    expect(lines.slice(-2)).toEqual([expect.stringContaining('PowerShell'), advice.command]);
  },
);
