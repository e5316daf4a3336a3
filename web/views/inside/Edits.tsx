// The message as it is signed and as it arrives, with the verdict on it.
import { useEffect, useEffectEvent, useId, useState } from 'react';
import { InputError } from '../../../sim/base/input-error.ts';
import { MOST_EDITED_BYTES } from '../../../sim/features/inside/changes.ts';
import { exampleText, signable } from '../../../sim/features/inside/example.ts';
import { setParams } from '../../platform/router.ts';
import {
  editBytes,
  editName,
  editText,
  flipParam,
  isBinary,
  type InsideAddress,
} from '../../platform/links/inside-address.ts';
import type { Look } from '../../../sim/features/inside/look.ts';
import { isChanged, verdictText, verdictTitle } from '../../../sim/features/inside/steps/verdict.ts';

/** The address waits for the typing to pause. */
const PAUSE_MS = 200;

interface FieldProps {
  label: string;
  value: string;
  /** Throws an `InputError` to refuse the text. */
  onChange: (text: string) => void;
}

function Field({ label, value, onChange }: FieldProps) {
  const [draft, setDraft] = useState<{ text: string; of: string; fault?: string }>();
  const faultId = useId();
  const { text = value, fault } = draft?.of === value ? draft : {};
  const commit = useEffectEvent(() => {
    try {
      onChange(text);
      setDraft(undefined);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setDraft({ text, of: value, fault: error.message });
    }
  });
  useEffect(() => {
    if (text === value) return;
    const timer = setTimeout(commit, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, value]);
  return (
    <div className="inside-field">
      <label>
        {label}
        <input
          value={text}
          spellCheck={false}
          autoCapitalize="off"
          aria-invalid={fault !== undefined}
          aria-describedby={fault && faultId}
          onChange={({ target }) => setDraft({ text: target.value, of: value })}
        />
      </label>
      {fault && (
        <span id={faultId} role="alert">
          {fault}
        </span>
      )}
    </div>
  );
}

export function Edits({ look, address: { subject, changes } }: { look: Look; address: InsideAddress }) {
  const { messages } = look.sent;
  const [chosen, setHop] = useState(0);
  const hop = Math.min(chosen, messages.length - 1);
  const binary = isBinary(subject);
  const original = editText(messages[hop]!, binary);
  const arrived = changes.flips.message.length > 0 ? look.received.messages[hop] : changes.edits[hop];
  const undone = { flip: undefined, ...Object.fromEntries(messages.map((_, i) => [editName(i), undefined])) };

  function sign(signed: string): void {
    signable(signed);
    setParams({ ...undone, signed });
  }

  function edit(text: string): void {
    if (editBytes(text, binary).length > MOST_EDITED_BYTES)
      throw new InputError(`Up to ${MOST_EDITED_BYTES} bytes.`);
    // The text already has the bits that were flipped in it.
    const flip = flipParam({ ...changes.flips, message: [] });
    setParams({ [editName(hop)]: text === original ? undefined : text, flip });
  }

  return (
    <div className="inside-edits">
      {!binary && <Field label="Signed" value={subject.signed ?? exampleText(look.scheme)} onChange={sign} />}
      <Field label="Arrives as" value={arrived ? editText(arrived, binary) : original} onChange={edit} />
      {messages.length > 1 && (
        <select
          aria-label="The message to edit"
          value={hop}
          onChange={({ target }) => setHop(target.selectedIndex)}
        >
          {messages.map((_, i) => (
            <option key={i} value={i}>
              from signer {i + 1}
            </option>
          ))}
        </select>
      )}
      <button aria-disabled={!isChanged(look)} onClick={() => setParams(undone)}>
        Undo changes
      </button>
      <output className="spoiler" data-verdict={look.verdict} title={verdictText(look)}>
        {look.verdict === 'ok' ? '✓' : '✕'} {verdictTitle(look)}
      </output>
    </div>
  );
}
