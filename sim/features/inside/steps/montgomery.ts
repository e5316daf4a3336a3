import { number } from '../../../base/wording.ts';
import type { MontgomeryWalk } from '../montgomery.ts';
import { tex, type VerifierChecks, type InsideStep } from './step.ts';

export function montgomerySteps({
  x,
  halves,
  byHand,
  real,
  windows,
  s,
  back,
  lanes,
}: MontgomeryWalk): InsideStep[] {
  const { a, b, n, inverse, rows, result } = byHand;
  const radix = 10n ** BigInt(rows.length);
  const steps: Omit<InsideStep, 'stage'>[] = [
    {
      id: 'crt',
      name: 'Halves',
      title: 'Split the work in two',
      text: 'Every RSA signature, RA token and table entry is one long power. The signer knows p and q, so it takes two powers of half the length instead. Each costs about an eighth, and they run side by side.',
      equations: [tex`s_p = x^{\,d \bmod (p-1)} \bmod p`, tex`s_q = x^{\,d \bmod (q-1)} \bmod q`],
      values: [
        ['x', x],
        ['p', halves[0].prime],
        ['q', halves[1].prime],
      ],
    },
    {
      id: 'limbs',
      name: 'Limbs',
      title: 'Cut each number into limbs',
      text: 'No processor multiplies 1,024 bits at once. Here is p as each kernel holds it, shaded by value. Limbs are narrow enough for their products to add up exactly, so carries can wait.',
      equations: [tex`p = \textstyle\sum_i p_i \, 2^{wi}`],
    },
    {
      id: 'by-hand',
      name: 'By hand',
      title: 'Montgomery’s trick, in decimal',
      text: `Dividing by ${n} is slow, and dividing by ${radix} is free. So add multiples of ${n}, which change nothing modulo ${n}, until the low digits are zero; then drop them.`,
      equations: [
        tex`q_i = ${inverse} \cdot t_i \bmod 10`,
        tex`${result} \cdot ${radix} \equiv ${a} \cdot ${b} \pmod{${n}}`,
      ],
    },
    {
      id: 'reduce',
      name: 'Reduce',
      title: 'The same, with real limbs',
      text: `With 24-bit limbs for digits, each row adds the multiple of p that clears one more limb. After ${real.q.length} rows the low half is zero. Numbers are kept multiplied by R, so the division by R cancels.`,
      equations: [tex`q_i = -t_i \, p^{-1} \bmod 2^w`, tex`aR \cdot bR \,/\, R \equiv abR \pmod p`],
      values: [['result', real.square]],
    },
    {
      id: 'windows',
      name: 'Windows',
      title: 'Read the exponent in windows',
      text: `Every bit costs a squaring, but a small table of powers lets one multiplication serve several bits. The core’s fixed windows take ${number(windows.core.products)} products whatever the key; the GPU’s skip zeros.`,
      equations: [tex`y \leftarrow y^{2^k} \cdot x^{\text{window}}`],
      values: [['exponent', halves[0].exponent]],
    },
    {
      id: 'recombine',
      name: 'Join',
      title: 'Join the halves, and check',
      text: 'The Chinese remainder theorem gives the one s that agrees with both. It is checked before it leaves: if one half were wrong, s would give away a prime.',
      equations: [tex`u = (s_p - s_q)\, q^{-1} \bmod p`, tex`s = s_q + q\,u`],
      values: [
        ['s', s],
        ['sᵉ', back],
        ['x', x],
      ],
    },
    {
      id: 'batch',
      name: 'GPU',
      title: 'A batch on the GPU',
      text: `One invocation takes one half of one number. All ${lanes} in a workgroup share a prime and an exponent, so they run the same steps. If the batch would leave a card idle, several invocations share each half.`,
      equations: [tex`s = s_p\,c + s_q\,(1 - c) \bmod n`, tex`c = q \,(q^{-1} \bmod p)`],
    },
  ];
  return steps.map((step) => ({ ...step, stage: 'Signing' }));
}

export const RSA_CHECKS: VerifierChecks = [
  [tex`0 < s < n`, 'range'],
  [tex`s^e \equiv H(m) \pmod n`, 'equation'],
];
