import { useEffect, useEffectEvent, useState } from 'react';
import { text, type Text } from '../../app/common/text';
import type { Problem, ServerAddress, ServerRequest, SignInQuestion } from '../../app/manager/api';
import { DialogProblem } from '../advice/DialogProblem';
import { useText } from '../language/text';
import { bridge, useReply } from '../state/manager';
import { rescan } from '../state/scan';
import { closeDialog, select, useStore } from '../state/store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { isOn, pageIdOf } from '../state/machines';
import { draftOf, portOf, requestOf, withAddress } from './draft';
import { HostKeyStep } from './HostKeyStep';
import { SecretStep } from './SecretStep';
import { ServerFields } from './ServerFields';
import { SERVER_WORDS, STATES } from './words';

const WORDS = {
  body: text(
    'Use the SSH login from your server’s provider, or paste its ssh command. The server needs nothing but its OpenClaw.',
    '请填写服务商提供的 SSH 登录信息，或粘贴 ssh 命令。服务器上只需装有 OpenClaw。',
  ),
  signIn: text('Sign in to the server', '登录服务器'),
  connect: text('Connect', '连接'),
  back: text('Back', '上一步'),
  badAddress: text('Check the address, the port and the user.', '请检查地址、端口和用户名。'),
  badAddressBody: text(
    'The address is a name or an IP address, such as 203.0.113.7. The port is a number, usually 22.',
    '地址是域名或 IP，例如 203.0.113.7；端口是一个数字，通常为 22。',
  ),
  confirmServer: text('Is this your server?', '这是你的服务器吗？'),
  confirmJumpHost: text('Is this your jump host?', '这是你的跳板机吗？'),
  trust: text('Trust and connect', '信任并连接'),
  changedServer: text('The server’s key has changed', '服务器的密钥指纹已改变'),
  changedJumpHost: text('The jump host’s key has changed', '跳板机的密钥指纹已改变'),
  trustNew: text('Trust the new key', '信任新指纹'),
};

/** A question, and the request that its answer is added to. */
interface Step {
  question: SignInQuestion;
  request: ServerRequest;
}

function answered({ question, request }: Step, value: string): ServerRequest {
  if ('hostKey' in question)
    return { ...request, hostKey: question.hostKey, replacesHostKey: question.replacesHostKey };
  const { purpose } = question;
  const others = request.secrets?.filter((secret) => secret.purpose.name !== purpose.name) ?? [];
  return { ...request, secrets: [...others, { purpose, value }] };
}

function wordsFor(
  question: SignInQuestion | undefined,
  isKnown: boolean,
): { title: Text; submit: Text; isRisky?: true } {
  if (!question) return { title: isKnown ? WORDS.signIn : SERVER_WORDS.add, submit: WORDS.connect };
  if ('purpose' in question) return { title: WORDS.signIn, submit: WORDS.connect };
  const { isJumpHost, replacesHostKey } = question;
  return replacesHostKey
    ? {
        title: isJumpHost ? WORDS.changedJumpHost : WORDS.changedServer,
        submit: WORDS.trustNew,
        isRisky: true,
      }
    : { title: isJumpHost ? WORDS.confirmJumpHost : WORDS.confirmServer, submit: WORDS.trust };
}

async function showBotsOf(machineId: string): Promise<void> {
  await rescan([]);
  const { scan, dialog } = useStore.getState();
  if (dialog?.type !== 'add-server') return;
  closeDialog();
  const server = { id: machineId };
  select(scan?.bots.find((bot) => isOn(server, bot.id))?.id ?? pageIdOf(server));
}

interface Props {
  /** Of a server that is on the list already, and is to be signed in to. */
  address?: ServerAddress;
  /** Begins with the server's question, and not with the fields. */
  connectsAtOnce?: boolean;
}

export function AddServerDialog({ address, connectsAtOnce = false }: Props) {
  const t = useText();
  const reply = useReply('serverChoices', {});
  const choices = reply?.ok ? reply.value : { hosts: [], canKeepPassword: false };
  const [opening] = useState(connectsAtOnce ? address : undefined);
  const [draft, setDraft] = useState(() => draftOf(address, 'password'));
  const [step, setStep] = useState<Step | null>(null);
  const [secret, setSecret] = useState('');
  const [problem, setProblem] = useState<Problem | 'bad-address' | null>(null);
  const [pending, setPending] = useState<ServerRequest | null>(opening ?? null);
  const question = step?.question;
  const typed = withAddress(draft, draft.host) ?? draft;
  const hasUser =
    address !== undefined || typed.user.trim() !== '' || choices.hosts.includes(typed.host.trim());
  const isFilled = question
    ? !('purpose' in question) || question.purpose.kind === 'passphrase' || secret !== ''
    : typed.host.trim() !== '' && hasUser && (typed.method === 'key' || typed.password !== '');
  const canSubmit = isFilled && !pending && !portOf(typed)?.mistake;
  const { title, submit, isRisky } = wordsFor(question, address !== undefined);
  const keep = {
    canKeep: choices.canKeepPassword,
    isKept: draft.keepPassword,
    onChange: (keepPassword: boolean) => setDraft({ ...draft, keepPassword }),
  };

  function send(request: ServerRequest): void {
    void bridge.call('addServer', { ...request, keepPassword: draft.keepPassword }).then((result) => {
      if (!result.ok && result.problem.code === 'cancelled') return closeDialog();
      if (!result.ok) {
        setStep(null);
        setProblem(result.problem);
      } else if ('machineId' in result.value) return showBotsOf(result.value.machineId);
      else setStep({ question: result.value, request });
      setSecret('');
      setPending(null);
    });
  }

  const open = useEffectEvent(() => opening && send(opening));
  useEffect(() => open(), []);

  function connect() {
    if (!canSubmit) return;
    const request = step ? answered(step, secret) : requestOf(typed);
    setDraft(typed);
    setProblem(request ? null : 'bad-address');
    setPending(request);
    if (request) send(request);
  }

  /** During a sign-in the dialog closes only when `addServer` replies, since the cancel may come too late. */
  function cancel() {
    if (!pending) return closeDialog();
    const { host, port, user } = pending;
    void bridge.call('cancelAddServer', { host, port, user });
  }

  return (
    <Dialog
      title={t(title)}
      onSubmit={connect}
      onCancel={cancel}
      actions={
        <>
          {question && 'purpose' in question && (
            <Button disabled={pending !== null} onClick={() => setStep(null)}>
              {t(WORDS.back)}
            </Button>
          )}
          <Button look={isRisky ? 'danger' : 'primary'} type="submit" disabled={!canSubmit}>
            {t(pending ? STATES.connecting : submit)}
          </Button>
        </>
      }
    >
      {question && 'hostKey' in question && <HostKeyStep question={question} />}
      {question && 'purpose' in question && (
        <SecretStep question={question} value={secret} onChange={setSecret} keep={keep} />
      )}
      {pending === opening && <p className="muted">{t(STATES.connecting)}</p>}
      {!question && pending !== opening && (
        <>
          {!address && <p className="muted">{t(WORDS.body)}</p>}
          <ServerFields
            draft={draft}
            onChange={(edited) => {
              setDraft(edited);
              if (problem === 'bad-address') setProblem(null);
            }}
            savedHosts={address ? [] : choices.hosts}
            keep={keep}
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
