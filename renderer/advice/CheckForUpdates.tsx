import { useEffect, useState } from 'react';
import { text } from '../../app/common/text';
import { useText } from '../language/text';
import { bridge } from '../state/manager';
import { Button } from '../ui/Button';

const WORDS = {
  check: text('Check for updates', '检查更新'),
  busy: text('Working…', '正在处理…'),
};

/** Renders nothing in a browser, or in a build that has no update feed. */
export function CheckForUpdates() {
  const t = useText();
  const [state, setState] = useState<'absent' | 'check' | 'busy'>('absent');
  useEffect(() => {
    void bridge.desktop?.hasFeed().then((hasFeed) => {
      if (hasFeed) setState('check');
    });
  }, []);

  async function check() {
    setState('busy');
    await bridge.desktop?.checkForUpdates();
    setState('check');
  }

  return state !== 'absent' && <Button onClick={() => void check()}>{t(WORDS[state])}</Button>;
}
