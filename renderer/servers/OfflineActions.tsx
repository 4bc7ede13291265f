import { useState } from 'react';
import { text } from '../../app/common/text';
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
};

const NEEDS_SIGN_IN: AdviceCode[] = ['password-needed', 'sign-in-refused', 'bad-key-file', 'new-host-key'];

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
  return address && NEEDS_SIGN_IN.includes(problem.code) ? (
    <Button look="primary" onClick={() => openDialog({ type: 'add-server', address })}>
      {t(WORDS.signIn)}
    </Button>
  ) : (
    <Button look="primary" disabled={isConnecting} onClick={() => void reconnect()}>
      {t(isConnecting ? STATES.connecting : WORDS.connect)}
    </Button>
  );
}
