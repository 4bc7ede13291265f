import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { COMMON } from '../language/common';
import { useText } from '../language/text';
import { closeDialog } from '../state/store';
import { Button } from './Button';
import './Dialog.css';

interface Props {
  title: string;
  children: ReactNode;
  /** The buttons after Cancel. */
  actions?: ReactNode;
  onSubmit?: () => void;
  onCancel?: () => void;
  /** In place of “Cancel”, where nothing is left to cancel. */
  cancelLabel?: string;
}

/** The browser's own modal, which traps focus, closes on Escape and gives focus back. Focus starts on `data-autofocus`. */
export function Dialog({ title, children, actions, onSubmit, onCancel = closeDialog, cancelLabel }: Props) {
  const t = useText();
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog ref={ref} className="dialog" aria-labelledby={titleId} onCancel={onCancel}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        <div className="dialog-body stack">{children}</div>
        <div className="dialog-actions row">
          <Button onClick={onCancel}>{cancelLabel ?? t(COMMON.cancel)}</Button>
          {actions}
        </div>
      </form>
    </dialog>
  );
}
