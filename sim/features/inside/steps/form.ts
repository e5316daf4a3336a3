// The step that shows a message's template and code, and where a change to the message fell.
import { sameBytes } from '../../../base/bytes.ts';
import { number } from '../../../base/wording.ts';
import type { Form, LongForm, ShortForm, ShownField } from '../form.ts';
import type { Look } from '../look.ts';
import { tex, type InsideStep } from './step.ts';
import { fieldsInByte, hasOtherValue, namesOf } from './fields.ts';

export const FORM_STEP = 'form';

const LONG_REASONS: Record<LongForm['reason'], string> = {
  chosen: 'This lane is set to hash every message.',
  'no-layout': 'This stream’s messages have no short code.',
  'no-fit': 'This message does not fit its stream’s code.',
  'not-ready': 'The sender had no template ready for this message.',
};

function shortText({ isAnnounced, codeBits, sent }: ShortForm, hostile: boolean): string {
  if (!sent) return 'The adversary’s authenticator names the short form, but its message does not split.';
  const offline = isAnnounced
    ? 'its hash is signed offline and announced with the key'
    : 'its hash is signed offline, as one more table entry';
  const opening = hostile ? 'The adversary claims the short form. ' : '';
  return `${opening}The template seldom changes, so ${offline}. Of the message, only the code’s ${number(codeBits)} bits are signed online. The receiver checks both parts.`;
}

function placeText(inCode: ShownField[], inTemplate: boolean): string {
  const code = inCode.length > 0 && `the code (${namesOf(inCode)})`;
  return `The change is in ${[inTemplate && 'the template', code].filter(Boolean).join(' and in ')}.`;
}

/** Describes a change to a message that has a form. An adversary's message gets none, since its original is unknown. */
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

export function formStep(look: Look, form: Form): InsideStep {
  const { hostile } = look;
  const common = {
    id: FORM_STEP,
    stage: hostile ? 'On the wire' : 'Signing',
    note: changeText(look),
  } as const;
  if (form.kind === 'long') {
    const reason = hostile ? 'The adversary claims the long form.' : LONG_REASONS[form.reason];
    return {
      ...common,
      name: 'Long form',
      title: 'This message is in the long form',
      text: `${reason} The SHA-256 digest of the whole message is signed online, which covers every bit but costs more than a short code.`,
    };
  }
  return {
    ...common,
    name: 'Split',
    title: 'A template and a code',
    text: shortText(form, hostile),
    equations: common.note ? undefined : [tex`m = \mathrm{join}(\text{template}, \text{code})`],
  };
}
