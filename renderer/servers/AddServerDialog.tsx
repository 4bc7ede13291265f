import { useState } from 'react';
import { text } from '../../app/common/text';
import type { Problem, ServerAddress, ServerRequest } from '../../app/manager/api';
import { DialogProblem } from '../advice/DialogProblem';
import { useText } from '../language/text';
import { bridge, useReply } from '../state/manager';
import { rescan } from '../state/scan';
import { closeDialog, select, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { pageIdOf } from '../state/machines';
import { draftOf, ServerFields, type Draft } from './ServerFields';
import { SERVER_WORDS, STATES } from './words';

const WORDS = {
  body: text(
    'Use the SSH login from your server’s provider. The server needs nothing but its OpenClaw.',
    '请填写服务商提供的 SSH 登录信息。服务器上只需装有 OpenClaw。',
  ),
  signIn: text('Sign in to the server', '登录服务器'),
  connect: text('Connect', '连接'),
  badAddress: text('Check the address and the port.', '请检查地址和端口。'),
  badAddressBody: text(
    'The address is a name or an IP address alone, such as 203.0.113.7. The port is a number, usually 22.',
    '地址只填域名或 IP，例如 203.0.113.7；端口是一个数字，通常为 22。',
  ),
  confirmHost: text('Is this your server?', '这是你的服务器吗？'),
  newHost: (host: string) =>
    text(
      `This is the first connection to ${host}. It shows this key:`,
      `这是第一次连接 ${host}。它出示的密钥指纹是：`,
    ),
  compare: text(
    'If you can, compare it with the one in your provider’s console. The app remembers it, and refuses any other from now on. No password has been sent yet.',
    '如有条件，请与服务商控制台中的指纹核对。本应用会记住它，今后拒绝任何其他指纹。密码尚未发送。',
  ),
  trust: text('Trust and connect', '信任并连接'),
};

/** Null if the address or the port cannot be one. A Chinese keyboard types full-width digits and full stops. */
function requestOf({ method, password, keepPassword, ...typed }: Draft): ServerRequest | null {
  const plain = (value: string) => value.normalize('NFKC').replaceAll('。', '.').trim();
  const [host, port] = [plain(typed.host).replace(/^\[(.*)\]$/, '$1'), Number(plain(typed.port))];
  const isHost = /^[^\s@/]{1,255}$/.test(host) && host.split(':').length !== 2;
  if (!isHost || !Number.isInteger(port) || port < 1 || port > 65_535) return null;
  const keyFile = method === 'key' ? typed.keyFile.trim() : '';
  const hasSecret = password !== '' && (method === 'password' || keyFile !== '');
  return {
    host,
    port,
    user: typed.user.trim(),
    ...(keyFile && { keyFile }),
    ...(hasSecret && { password, keepPassword }),
  };
}

async function showBotsOf(machineId: string): Promise<void> {
  await rescan([]);
  const { scan, dialog } = useStore.getState();
  if (dialog?.type !== 'add-server') return;
  closeDialog();
  select(scan?.bots.find((bot) => bot.machineId === machineId)?.id ?? pageIdOf({ id: machineId }));
}

/** With an `address`, it signs in to that server, which is on the list already. */
export function AddServerDialog({ address }: { address?: ServerAddress }) {
  const t = useText();
  const choices = useReply('serverChoices', {});
  const [draft, setDraft] = useState(() => draftOf(address, 'password'));
  // The request with the new host key that the user is asked to trust.
  const [unconfirmed, setUnconfirmed] = useState<ServerRequest | null>(null);
  const [problem, setProblem] = useState<Problem | 'bad-address' | null>(null);
  const [pending, setPending] = useState<ServerRequest | null>(null);
  const isBusy = pending !== null;
  const isFilled = draft.host.trim() && draft.user.trim() && (draft.method === 'key' || draft.password);

  async function connect() {
    if (isBusy || !isFilled) return;
    const request = unconfirmed ?? requestOf(draft);
    setProblem(request ? null : 'bad-address');
    if (!request) return;
    setPending(request);
    const reply = await bridge.call('addServer', request);
    if (reply.ok && 'machineId' in reply.value) return showBotsOf(reply.value.machineId);
    if (!reply.ok && reply.problem.code === 'cancelled') return closeDialog();
    setPending(null);
    setUnconfirmed(reply.ok ? { ...request, ...reply.value } : null);
    if (!reply.ok) setProblem(reply.problem);
  }

  /** During a sign-in the dialog closes only when `addServer` replies, since the cancel may come too late. */
  function cancel() {
    if (!pending) return closeDialog();
    const { host, port, user } = pending;
    void bridge.call('cancelAddServer', { host, port, user });
  }

  return (
    <Dialog
      title={t(unconfirmed ? WORDS.confirmHost : address ? WORDS.signIn : SERVER_WORDS.add)}
      onSubmit={() => void connect()}
      onCancel={cancel}
      actions={
        <Button look="primary" type="submit" disabled={isBusy || !isFilled}>
          {t(isBusy ? STATES.connecting : unconfirmed ? WORDS.trust : WORDS.connect)}
        </Button>
      }
    >
      {unconfirmed ? (
        <>
          <p>{t(WORDS.newHost(unconfirmed.host))}</p>
          <pre className="host-key" tabIndex={-1} ref={focus}>
            {unconfirmed.hostKey}
          </pre>
          <p className="muted">{t(WORDS.compare)}</p>
        </>
      ) : (
        <>
          {!address && <p className="muted">{t(WORDS.body)}</p>}
          <ServerFields
            draft={draft}
            onChange={setDraft}
            choices={choices?.ok ? choices.value : undefined}
            isKnown={address !== undefined}
          />
        </>
      )}
      {problem === 'bad-address' ? (
        <Notice tone="bad" role="alert" title={t(WORDS.badAddress)}>
          {t(WORDS.badAddressBody)}
        </Notice>
      ) : (
        <DialogProblem problem={problem} />
      )}
    </Dialog>
  );
}

/** Moves the focus off the button, so that a second Enter does not trust the key. */
const focus = (element: HTMLElement | null) => element?.focus();
