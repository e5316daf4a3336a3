// Where a change to a message in the short form fell, and what that does to the receiver's check.
import { sameBytes } from '../../../sim/auth/bytes.ts';
import type { ShownField } from '../../../sim/study/inside/form.ts';
import type { Look } from '../../../sim/study/inside/look.ts';
import { fieldsInByte, hasOtherValue, namesOf } from './fields.ts';

function placeText(inCode: ShownField[], inTemplate: boolean): string {
  const code = inCode.length > 0 && `the code (${namesOf(inCode)})`;
  return `The change is in ${[inTemplate && 'the template', code].filter(Boolean).join(' and in ')}.`;
}

/** Undefined unless a message that split was changed on its way. */
export function changeText({ form, sent, received }: Look): string | undefined {
  const [before, after] = [sent.messages[0]!, received.messages[0]!];
  if (form?.kind !== 'short' || !form.sent || sameBytes(before, after)) return undefined;
  const { fields, templateHash } = form.sent;
  const changedFields = fields.filter((_, i) => hasOtherValue(form, i));
  if (form.received?.templateHash === templateHash)
    return `${placeText(changedFields, false)} The template is the same, but what was signed online is another code.`;

  const effect = form.received
    ? 'The template now has another hash than the one that this authenticator vouches for.'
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
