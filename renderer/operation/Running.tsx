import { LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import { sentences, text } from '../../app/common/text';
import type { Operation, OperationStep } from '../../app/manager/api';
import { operationWords, startedBy } from '../../app/manager/operation-words';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { controlOperation } from '../state/operations';
import { Button } from '../ui/Button';
import type { HeroProps } from '../ui/Hero';
import { Steps } from './Steps';
import { whileRunning } from './words';

const WORDS = {
  now: text('Restart now', '立即重启'),
  cancelling: text('Cancelling…', '正在取消…'),
};

/** The steps after which there is a safe point to stop at. */
const CAN_BE_CANCELLED: OperationStep[] = ['identify', 'seam', 'rehearse', 'wait'];

export function RestartNow({ operation }: { operation: Operation }) {
  const t = useText();
  return <Button onClick={() => void controlOperation(operation, 'now')}>{t(WORDS.now)}</Button>;
}

function Controls({ operation }: { operation: Operation }) {
  const t = useText();
  const [isCancelled, setCancelled] = useState(false);
  const { kind, botId, begun } = operation;
  const step = begun.at(-1);
  const goesBotByBot = kind === 'remove' && botId === null;
  if (!goesBotByBot && !(step && CAN_BE_CANCELLED.includes(step))) return null;
  function cancel() {
    setCancelled(true);
    void controlOperation(operation, 'cancel');
  }
  return (
    <>
      <Button disabled={isCancelled} onClick={cancel}>
        {t(isCancelled ? WORDS.cancelling : COMMON.cancel)}
      </Button>
      {step === 'wait' && <RestartNow operation={operation} />}
    </>
  );
}

/** What the status box shows while an operation runs. */
export const running = (operation: Operation): HeroProps => ({
  tone: 'info',
  icon: LoaderCircle,
  busy: true,
  title: operationWords(operation).running,
  body: sentences(whileRunning(operation), startedBy(operation.by)),
  actions: <Controls key={operation.id} operation={operation} />,
  children: operation.kind !== 'remove' && <Steps operation={operation} />,
});
