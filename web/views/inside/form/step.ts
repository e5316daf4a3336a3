import { number } from '../../../../sim/base/wording.ts';
import type { Form, LongForm, ShortForm } from '../../../../sim/features/inside/form.ts';
import type { Look } from '../../../../sim/features/inside/look.ts';
import { tex, type InsideStep } from '../step.ts';
import { changeText } from './change.ts';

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
