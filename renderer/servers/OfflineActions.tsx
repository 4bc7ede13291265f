import { useState } from 'react';
import { text, type Text } from '../../app/common/text';
import type { AdviceCode, Machine } from '../../app/manager/api';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { rescan } from '../state/scan';
import { openDialog } from '../state/store';
import { Button } from '../ui/Button';
import { STATES } from './words';

const WORDS = {
  connect: text('Connect again', '重新连接'),
  signIn: text('Sign in', '登录'),
  checkKey: text('Check the new key', '核对新指纹'),
};

/** Where connecting again is no use. With `connectsAtOnce`, the dialog begins with what the server asks. */
const NEEDS_DIALOG: Partial<Record<AdviceCode, { label: Text; connectsAtOnce: boolean }>> = {
  'changed-host-key': { label: WORDS.checkKey, connectsAtOnce: true },
  'new-host-key': { label: WORDS.signIn, connectsAtOnce: true },
  'password-needed': { label: WORDS.signIn, connectsAtOnce: true },
  'sign-in-refused': { label: WORDS.signIn, connectsAtOnce: false },
  'bad-key-file': { label: WORDS.signIn, connectsAtOnce: false },
};

/** The way on for a machine that is not connected. */
export function OfflineActions({ machine: { id: machineId, address, problem } }: { machine: Machine }) {
  const t = useText();
  const [isConnecting, setConnecting] = useState(false);
  async function reconnect() {
    setConnecting(true);
    // The next scan shows the result.
    await bridge.call('reconnect', { machineId });
    await rescan([]);
    setConnecting(false);
  }
  if (!problem) return null;
  const way = NEEDS_DIALOG[problem.code];
  return address && way ? (
    <Button
      look="primary"
      onClick={() => openDialog({ type: 'add-server', address, connectsAtOnce: way.connectsAtOnce })}
    >
      {t(way.label)}
    </Button>
  ) : (
    <Button look="primary" disabled={isConnecting} onClick={() => void reconnect()}>
      {t(isConnecting ? STATES.connecting : WORDS.connect)}
    </Button>
  );
}
