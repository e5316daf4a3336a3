import { useEffect, useId, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { createPortal } from 'react-dom';

interface Props {
  title: string;
  onClose: () => void;
  actions?: ReactNode;
  narrow?: boolean;
  /** Whether closing would lose edits. If so, only the button closes the dialog, and the browser asks before a reload. */
  unsaved?: boolean;
  children: ReactNode;
}

export function Dialog({ title, onClose, actions, narrow, unsaved, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedBackdrop = useRef(false);
  const heading = useId();
  useEffect(() => {
    const element = dialog.current!;
    const opener = document.activeElement as HTMLElement | null;
    element.showModal();
    // The browser gives the focus back only if the dialog closes itself, and not if its owner removes it.
    return () => {
      if (!element.isConnected) opener?.focus();
    };
  }, []);
  useEffect(() => {
    if (!unsaved) return;
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => removeEventListener('beforeunload', askFirst);
  }, [unsaved]);
  const close = () => dialog.current!.close();
  return (
    <dialog
      ref={dialog}
      className={narrow ? 'narrow' : undefined}
      aria-labelledby={heading}
      data-unsaved={unsaved ? '' : undefined}
      onClose={onClose}
      onKeyDown={(event) => unsaved && event.key === 'Escape' && event.preventDefault()}
      // A drag that starts inside and ends on the backdrop also counts as a click on the backdrop.
      onPointerDown={({ target }) => (pressedBackdrop.current = target === dialog.current)}
      onClick={({ target }) => target === dialog.current && pressedBackdrop.current && !unsaved && close()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        {actions}
        <button onClick={close}>{unsaved ? 'Discard changes' : 'Close'}</button>
      </header>
      <div className="dialog-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}

interface ButtonProps extends ComponentProps<'button'> {
  dialog: (onClose: () => void) => ReactNode;
}

/** A button that opens a dialog. The dialog lies at the end of the page, so it inherits no styles from the button's place. */
export function DialogButton({ dialog, ...button }: ButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button {...button} onClick={() => setOpen(true)} />
      {open &&
        createPortal(
          dialog(() => setOpen(false)),
          document.body,
        )}
    </>
  );
}
