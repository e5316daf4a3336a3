// How a control hands over a change. The handler refuses it by throwing or rejecting. The control then keeps
// what was typed, and shows the reason beside itself with a way out.
import { useEffect, useId, useRef, useState } from 'react';
import { KeyError } from '../../sim/base/input-error.ts';
import { messageOf } from '../../sim/base/message-of.ts';
import { ErrorMessage, type Remedy } from './ErrorMessage.tsx';

interface RefusalDetails {
  /** The label of the control that the message is about, which need not be the one that was changed. */
  subject?: string;
  /** The ways out, other than keeping the old value. */
  remedies?: Remedy[];
  /** Called if the control is still on the page to show the refusal. */
  onShown?: () => void;
}

export class RefusalError extends Error {
  constructor(
    message: string,
    readonly details: RefusalDetails,
  ) {
    super(message);
  }
}

const LONGEST_QUOTED_VALUE = 16;

export function keepLabel(kept: string | undefined): string {
  if (kept === undefined) return 'Dismiss';
  if (kept === '') return 'Leave it empty';
  return kept.length > LONGEST_QUOTED_VALUE ? 'Keep the old value' : `Keep ${kept}`;
}

/** `kept` is the value in force, as the control shows it. */
export function useControl(label: string, kept?: string) {
  const id = useId();
  const attempts = useRef(0);
  // A control that has left the page shows nothing.
  useEffect(
    () => () => {
      attempts.current++;
    },
    [],
  );
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<{ error: unknown; typed?: string }>();

  /** `typed` is the text that the change was read from, if there is one. */
  async function attempt(change: () => unknown, typed?: string): Promise<void> {
    const number = ++attempts.current;
    setDraft(typed);
    try {
      await change();
      if (number !== attempts.current) return;
      setRefusal(undefined);
      setDraft((latest) => (latest === typed ? undefined : latest));
    } catch (error) {
      if (number !== attempts.current) return;
      setRefusal({ error, typed });
      if (error instanceof RefusalError) error.details.onShown?.();
    }
  }

  function applyRemedy({ act }: Remedy): void {
    // The remedy's button is about to go, and the keyboard's focus would go with it.
    document.getElementById(id)?.focus();
    void attempt(act);
  }

  const revert = () => void attempt(() => undefined);
  const { error, typed } = refusal ?? {};
  const { subject = label, remedies: offered = [] } = error instanceof RefusalError ? error.details : {};
  const remedies = [...offered, { label: keepLabel(kept), act: () => undefined }];
  return {
    /** What has been typed and is not in force yet. */
    draft,
    setDraft,
    /** Whether the draft is the text that was refused. */
    isRefused: refusal !== undefined && typed === draft,
    attempt: (change: () => unknown, text?: string) => void attempt(change, text),
    revert,
    /** For the input element. */
    attributes: { id, 'aria-invalid': refusal && true, 'aria-describedby': refusal && `${id}-error` },
    error: refusal && (
      <ErrorMessage id={`${id}-error`} remedies={remedies} onRemedy={applyRemedy}>
        {label}: {subject !== label && `this conflicts with “${subject}”: `}
        {error instanceof KeyError ? error.fault : messageOf(error)}
      </ErrorMessage>
    ),
  };
}

export type ControlState = ReturnType<typeof useControl>;
