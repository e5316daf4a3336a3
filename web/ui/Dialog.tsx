import { useEffect, useId, useRef, type ReactNode } from 'react';

interface Props {
  title: string;
  onClose: () => void;
  actions?: ReactNode;
  narrow?: boolean;
  children: ReactNode;
}

export function Dialog({ title, onClose, actions, narrow, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current!.showModal(), []);
  const close = () => dialog.current!.close();
  return (
    <dialog
      ref={dialog}
      className={narrow ? 'narrow' : undefined}
      aria-labelledby={heading}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <header>
        <h2 id={heading}>{title}</h2>
        {actions}
        <button onClick={close}>Close</button>
      </header>
      <div className="dialog-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
