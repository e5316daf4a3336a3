// The verifier's answer in words.
import { sameBytes } from '../../../base/bytes.ts';
import { schemeById } from '../../../auth/registry.ts';
import type { Look } from '../look.ts';
import { misplacement } from './lomos.ts';

const FAILURES: Partial<Record<string, string>> = {
  length: 'The number of bytes is not what the verifier expects.',
  range: 'A number lies outside its range, so the verifier stops before it computes any further.',
  equation: 'The verification equation does not hold.',
  root: 'The proof climbs to another root than the one that the sender signed for the tree that it names.',
  padding: 'A padding bit is set, where only zeros are allowed.',
  'top-bit': 'A value has its top bit set, which no honest signer leaves.',
  mac: 'The tag differs from the one that the receiver computes.',
  stale: 'The time is outside the receiver’s freshness window.',
  replay: 'The receiver has accepted this message, or a later one, before.',
  future: 'It claims an interval that the sender cannot have reached.',
  unsafe: 'Its key may already be public, so anyone could have made it.',
  stream: 'It names another stream.',
  'old-tree': 'It names a tree that the sender has left behind.',
  template:
    'The authenticator is in the short form, but the message has no template, or not the one that was signed.',
  'static-field':
    'A field that never changes, such as the stream’s name or revision, is not what the receiver was configured with.',
  expired: 'The key that it names has expired.',
  malformed: 'The message no longer decodes, so the receiver cannot find the bits that are signed.',
  waiting:
    'The receiver holds it for a key, root, template or signature that never comes, and so never acts on it.',
};

export const isChanged = ({ sent, received }: Look): boolean =>
  !sameBytes(sent.authenticator, received.authenticator) ||
  sent.messages.some((message, hop) => !sameBytes(message, received.messages[hop]!));

export function verdictTitle(look: Look): string {
  const flaw = isChanged(look) ? 'changed' : look.about?.attack;
  if (look.verdict === 'ok') return flaw ? `Accepted, although ${flaw}` : 'Accepted';
  return look.verdict === 'waiting' ? 'Never verified' : `Rejected by the ${look.verdict} check`;
}

export function verdictText(look: Look): string {
  const { verdict, walk, received, sent } = look;
  const proof = walk?.kind === 'lomos' ? walk : undefined;
  const misplaced = proof && verdict !== 'ok' && misplacement(proof);
  if (misplaced) return `${misplaced} ${FAILURES[verdict] ?? ''}`;
  if (verdict === 'length' && (look.form ?? (proof && !proof.named)))
    return 'The authenticator names a form that does not exist, or has the wrong length for its form.';
  if (verdict !== 'ok') return FAILURES[verdict] ?? `The verifier stops at its ${verdict} check.`;
  if (schemeById(look.scheme).capabilities.proves === 'nothing')
    return 'Nothing is checked, so anything is believed.';
  if (look.about?.attack === 'replayed')
    return 'The bytes are genuine, and this scheme remembers nothing. Only the application’s own freshness check can refuse them.';
  if (look.hostile && !isChanged(look))
    return 'Every check holds: the adversary has a key, or changed only what is not covered.';
  if (!isChanged(look)) return 'Every check holds. Edit the message or flip a bit to see which one fails.';
  if (walk?.kind === 'ra' && walk.n.length === 1)
    return 'With numbers this small, about one change in 160 gives the same product by chance.';
  return sameBytes(sent.authenticator, received.authenticator)
    ? 'The scheme covers only part of this message, and the change lies outside that part.'
    : 'This receiver’s verdict does not depend on the bits that were changed.';
}
