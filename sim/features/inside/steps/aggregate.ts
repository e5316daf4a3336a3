import { number } from '../../../base/wording.ts';
import type { AggregateWalk } from '../aggregate.ts';
import { tex, type VerifierChecks, type InsideStep } from './step.ts';

function signingText({ sizes, k }: AggregateWalk, hop: number): string {
  if (hop === 0)
    return 'x and h start at zero. The signer mixes its message and a random r into h, masks x with G(h), a long hash, and applies its private key.';
  if (hop === 1)
    return 'The next signer folds the old x into the new one, so nothing is stacked. It needs nobody else’s key, and has not verified what it was handed: its own r makes that safe.';
  return `Each hop adds only its r and one bit b. After ${hop + 1} hops the aggregate has ${number(sizes[hop]!)} bytes, where plain RSA signatures have ${number((hop + 1) * k)}.`;
}

function peelingText(hops: number, hop: number): string {
  if (hop === hops - 1)
    return 'Every step can be undone with the signer’s public key. The power gives back the masked x, h removes the mask, and the message then restores the earlier h.';
  return hop === 0
    ? 'Under the first signer’s layer there should be nothing: the zeros that x and h started from.'
    : 'What is left is the aggregate that this hop sent on. Nothing says yet whether it is right; a change anywhere shows up only further in.';
}

export function aggregateSteps(walk: AggregateWalk): InsideStep[] {
  const { signing, checking } = walk;
  const signs = signing.map(({ after, r }, hop): InsideStep => ({
    id: `sign-${hop + 1}`,
    name: `Sign ${hop + 1}`,
    stage: 'Signing',
    title: hop === 0 ? 'The first signer starts from zero' : `Signer ${hop + 1} wraps a layer around it`,
    text: signingText(walk, hop),
    equations: [
      tex`h \leftarrow h \oplus H(\text{key}, r, x, m)`,
      tex`b \,\|\, x \leftarrow {(G(h) \oplus x)^{d_{${hop + 1}}} \bmod n_{${hop + 1}}}`,
    ],
    values: [
      ['x', after.x],
      ['h', after.h],
      ['r', r],
    ],
  }));
  const peels = signing.map((_, hop): InsideStep => ({
    id: `peel-${hop + 1}`,
    name: `Peel ${hop + 1}`,
    stage: 'Verifying',
    title: `Peel off signer ${hop + 1}`,
    text: peelingText(signing.length, hop),
    equations: [
      tex`x \leftarrow G(h) \oplus ((b \,\|\, x)^{e} \bmod n_{${hop + 1}})`,
      tex`h \leftarrow h \oplus H(\text{key}, r, x, m)`,
    ],
    values: checking[hop] && [
      ['x', checking[hop].before.x],
      ['h', checking[hop].before.h],
    ],
  }));
  return [...signs, ...peels.reverse()];
}

export const AGGREGATE_CHECKS: VerifierChecks = [
  [tex`\text{the form fits}`, 'length', 'padding'],
  [tex`\text{each layer in range}`, 'range', 'top-bit'],
  [tex`x = 0 \;\text{ and }\; h = 0`, 'equation'],
];
