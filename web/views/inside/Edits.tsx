// The fields that edit the signed message and the received one, and the verdict beside them.
import { useState } from 'react';
import { exampleText, signable } from '../../../sim/features/inside/example.ts';
import { setParams } from '../../platform/router.ts';
import { editName, isBinary, type InsideAddress } from '../../platform/links/inside-address.ts';
import type { Look } from '../../../sim/features/inside/look.ts';
import { isChanged, verdictText, verdictTitle } from '../../../sim/features/inside/steps/verdict.ts';
import { TextField } from '../../ui/fields.tsx';
import { arrivalText, editParams } from './arrival.ts';

export function Edits({ look, address: { subject, changes } }: { look: Look; address: InsideAddress }) {
  const { messages } = look.sent;
  const [chosen, setHop] = useState(Number(Object.keys(changes.edits)[0] ?? 0));
  const hop = Math.min(chosen, messages.length - 1);
  const binary = isBinary(subject);
  const undone = { flip: undefined, ...Object.fromEntries(messages.map((_, i) => [editName(i), undefined])) };

  function sign(signed: string): void {
    signable(signed);
    setParams({ ...undone, signed });
  }

  return (
    <div className="inside-edits">
      {!binary && (
        <TextField live label="Signed" value={subject.signed ?? exampleText(look.scheme)} onChange={sign} />
      )}
      <TextField
        live
        label="Arrives as"
        value={arrivalText(messages, changes, hop, binary)}
        onChange={(text) => setParams(editParams(messages, changes, hop, binary, text))}
      />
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
