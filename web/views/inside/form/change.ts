// Where a change to a message fell, and what that does to the receiver's check.
import { sameBytes } from '../../../../sim/base/bytes.ts';
import type { ShownField } from '../../../../sim/features/inside/form.ts';
import type { Look } from '../../../../sim/features/inside/look.ts';
import { fieldsInByte, hasOtherValue, namesOf } from './fields.ts';

function placeText(inCode: ShownField[], inTemplate: boolean): string {
  const code = inCode.length > 0 && `the code (${namesOf(inCode)})`;
  return `The change is in ${[inTemplate && 'the template', code].filter(Boolean).join(' and in ')}.`;
}

/** Undefined unless a message that has a form was changed. What an adversary sent is no guide to what was signed. */
export function changeText({ form, sent, received, hostile }: Look): string | undefined {
  const [before, after] = [sent.messages[0]!, received.messages[0]!];
  if (!form || hostile || sameBytes(before, after)) return undefined;
  if (form.kind === 'long') return 'The changed message has another digest than the one that was signed.';
  const { fields, templateHash } = form.sent!;
  const changedFields = fields.filter((_, i) => hasOtherValue(form, i));
  if (form.received?.templateHash === templateHash)
    return `${placeText(changedFields, false)} The template is the same, but what was signed online is another code.`;

  const effect = form.received
    ? 'The template’s hash is no longer the one that was signed.'
    : 'The message no longer splits into this stream’s template and code.';
  if (before.length !== after.length) return `The message has another length. ${effect}`;
  const hit = [...before.keys()].flatMap((at) =>
    fieldsInByte(fields, at).filter((_, bit) => (before[at]! ^ after[at]!) & (0x80 >> bit)),
  );
  const inCode = hit.filter((field) => field !== undefined);
  const inTemplate = inCode.length < hit.length;
  const overflow = inTemplate ? '' : ' The code alone cannot express the new bytes.';
  return `${placeText(inCode, inTemplate)}${overflow} ${effect}`;
}
