import { useEffect, useId, useLayoutEffect, useRef, type ReactNode } from 'react';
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
  /** Work that cannot be stopped is under way, so Cancel and Escape are disabled. */
  isBusy?: boolean;
}

/** The browser's own modal, which traps focus, closes on Escape and gives focus back. Focus starts on `data-autofocus`. */
export function Dialog(props: Props) {
  const { title, children, actions, onSubmit, onCancel = closeDialog, cancelLabel, isBusy = false } = props;
  const t = useText();
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => dialog?.close();
  }, []);
  // Browsers close a dialog at a second Escape even if its `cancel` event is prevented, so the key itself is blocked.
  useEffect(() => {
    if (!isBusy) return;
    const blockEscape = (event: KeyboardEvent) => {
      if (event.key === 'Escape') event.preventDefault();
    };
    window.addEventListener('keydown', blockEscape, true);
    return () => window.removeEventListener('keydown', blockEscape, true);
  }, [isBusy]);

  return (
    <dialog
      ref={ref}
      className="dialog"
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A file input sends the same event when its picker is dismissed.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        if (!isBusy) onCancel();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <h2 id={titleId}>{title}</h2>
        <div className="dialog-body stack">{children}</div>
        <div className="dialog-actions row">
          <Button disabled={isBusy} onClick={onCancel}>
            {cancelLabel ?? t(COMMON.cancel)}
          </Button>
          {actions}
        </div>
      </form>
    </dialog>
  );
}
