import { number, plural } from '../../../base/wording.ts';
import { TOY, type Factor, type RaWalk } from '../ra.ts';
import { offlineChecks, tex, type VerifierChecks, type InsideStep } from './step.ts';

const MOST_LINES = 6;

/** Each multiplication of toy numbers, written out. A long list leaves out some before its last, and says how many. */
function working(factors: Factor[]): InsideStep['values'] {
  const lines = factors.slice(1).map(({ number: [factor], product: [product] }, i): [string, string] => {
    const before = factors[i]!.product[0]!;
    return [`${before} × ${factor!}`, `= ${number(before * factor!)} ≡ ${product!}`];
  });
  if (lines.length <= MOST_LINES) return lines;
  const first = lines.slice(0, MOST_LINES - 2);
  return [...first, ['…', `${lines.length - first.length - 1} more`], lines.at(-1)!];
}

const FIELD_WORDS: Record<RaWalk['signs'], string> = {
  code: 'The template’s hash, like each part of the time and each byte of the code,',
  digest: 'Each part of the time and each byte of the message’s SHA-256 digest',
  bytes: 'Each part of the time and each byte that is covered',
};

export function raSteps({ n, e, epoch, signs, signing, checking }: RaWalk): InsideStep[] {
  const { factors, nonce } = signing;
  const toy = n.length === 1;
  const mod = toy ? tex`\bmod ${n[0]}` : tex`\bmod n`;
  const [d, exponent] = toy ? [TOY.d, e] : ['d', 'e'];
  const [token, last] = [factors[0]!, factors.at(-1)!];
  const s = checking?.s[0] ?? 0;
  return [
    {
      id: 'tables',
      name: 'Tables',
      stage: 'Ahead of time',
      title: 'Sign every value in advance',
      text: `RSA signing is slow, but a command has few fields and each has few values. So the sender signs every value of every field, and of the clock, long before it is needed.${signs === 'code' ? ' It signs the hash of each template shortly before that comes into use.' : ''}`,
      equations: [tex`\beta_{i,v} = H(i \,\|\, v)^{${d}} ${mod}`],
      values: toy
        ? [
            ['n', `${TOY.p} × ${TOY.q} = ${n[0]!}`],
            ['e, d', `${e}, ${TOY.d}`],
            ['H', 'SHA-256, cut down to below n'],
          ]
        : [
            ['n', n],
            ['e', String(e)],
          ],
    },
    {
      id: 'pool',
      name: 'Pool',
      stage: 'Ahead of time',
      title: 'Fill a pool with one-time tokens',
      text: `A token is the signature of a random nonce r${epoch.length > 0 ? ` and of the date, down to the ${epoch.at(-1)!}` : ''}. It will mask the table entries: without it, dividing one signature by another would give them away.`,
      equations: [tex`\gamma = H(\text{salt} \,\|\, r \,\|\, \text{date})^{${d}} ${mod}`],
    },
    {
      id: 'lookup',
      name: 'Look up',
      stage: 'Signing',
      title: 'The message lights up its entries',
      text: `Now the deadline is running. ${FIELD_WORDS[signs]} picks one row of its own table. Nothing is ${signs === 'bytes' ? 'computed' : 'multiplied'} yet.`,
      equations: [tex`\beta_i = \text{table}_i[\,m_i\,]`],
      values: [['entries', String(factors.length - 1)]],
    },
    {
      id: 'token',
      name: 'Token',
      stage: 'Signing',
      title: 'A token leaves the pool',
      text: 'The next token is taken and erased. It must never be used twice, so an empty pool makes the message wait.',
      equations: [tex`(r, \gamma) \leftarrow \text{pool}`],
      values: [
        ['r', nonce],
        ['γ', token.number],
      ],
    },
    {
      id: 'product',
      name: 'Product',
      stage: 'Signing',
      title: 'Multiply them together',
      text: `A product of RSA signatures is the signature of the product. Signing costs ${plural(factors.length - 1, 'multiplication')}, and no exponentiation.`,
      equations: [tex`s = \gamma \cdot \textstyle\prod_i \beta_i ${mod}`],
      values: toy ? working(factors) : [['s', last.product]],
    },
    {
      id: 'hashes',
      name: 'Hashes',
      stage: 'Verifying',
      title: 'Hash what arrived',
      text: `The receiver has no tables. It ${signs === 'code' ? 'splits the message itself, ' : ''}hashes the nonce, the time and each field as they arrived, and multiplies the hashes.`,
      equations: [tex`P = H(r, \ldots) \textstyle\prod_i H(i \,\|\, m_i) ${mod}`],
      values: checking && (toy ? working(checking.hashes) : [['P', checking.hashes.at(-1)!.product]]),
    },
    {
      id: 'power',
      name: 'Power',
      stage: 'Verifying',
      title: 'Raise s to the public exponent',
      text: 'One short exponentiation undoes the private key in every factor at once.',
      equations: [
        tex`s^{${exponent}} = \gamma^{${exponent}} \cdot \textstyle\prod_i \beta_i^{\,${exponent}} ${mod}`,
      ],
      values:
        checking &&
        (toy
          ? [[`${s} × ${s} × ${s}`, `= ${number(s * s * s)} ≡ ${checking.power[0]!}`]]
          : [['sᵉ', checking.power]]),
    },
  ];
}

export const raChecks = (walk: RaWalk): VerifierChecks => [
  [tex`\text{the lengths fit}`, 'length'],
  ...offlineChecks(walk, tex`\text{if short, } m \text{ splits}`),
  [tex`0 < s < n,\; \text{year} < 10^4`, 'range'],
  [tex`s^e \equiv P \pmod n`, 'equation'],
];
