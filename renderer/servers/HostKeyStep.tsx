import { useEffect, useRef } from 'react';
import { text } from '../../app/common/text';
import type { HostKeyQuestion } from '../../app/manager/api';
import { useText } from '../language/text';

const WORDS = {
  newServer: (name: string) =>
    text(
      `This is the first connection to ${name}. It shows this key:`,
      `这是第一次连接 ${name}。它出示的密钥指纹是：`,
    ),
  newJumpHost: (name: string) =>
    text(
      `The way to the server leads through ${name}, which is new here. It shows this key:`,
      `连接服务器需要经过 ${name}，这是第一次连接它。它出示的密钥指纹是：`,
    ),
  compare: text(
    'If you can, compare it with the one in your provider’s console. The app remembers it, and refuses any other from now on. No password has been sent to it yet.',
    '如有条件，请与服务商控制台中的指纹核对。本应用会记住它，今后拒绝任何其他指纹。尚未向它发送密码。',
  ),
  changed: (name: string) =>
    text(
      `If ${name} was reinstalled, check that this new key is the one in your provider’s console, and trust it:`,
      `如果 ${name} 重装过系统，请确认下面的新指纹与服务商控制台中的一致，然后信任它：`,
    ),
  otherwise: text(
    'If it was not, another machine may be posing as it: cancel, and ask whoever runs it. Nothing has been sent to it.',
    '如果没有重装过，可能有另一台机器在冒充它：请取消，并联系它的管理员。尚未向它发送任何内容。',
  ),
  before: (hostKey: string) => text(`Its key was ${hostKey}.`, `它原来的指纹是 ${hostKey}。`),
};

export function HostKeyStep({ question }: { question: HostKeyQuestion }) {
  const t = useText();
  const { name, isJumpHost, hostKey, replacesHostKey } = question;
  const fingerprint = useRef<HTMLPreElement>(null);
  // Moves the focus off the button, so that a second Enter does not trust the key.
  useEffect(() => fingerprint.current?.focus(), [question]);
  const intro = replacesHostKey ? WORDS.changed : isJumpHost ? WORDS.newJumpHost : WORDS.newServer;
  return (
    <>
      <p>{t(intro(name))}</p>
      <pre className="host-key" tabIndex={-1} ref={fingerprint}>
        {hostKey}
      </pre>
      {replacesHostKey && <p>{t(WORDS.otherwise)}</p>}
      <p className="muted">{t(replacesHostKey ? WORDS.before(replacesHostKey) : WORDS.compare)}</p>
    </>
  );
}
