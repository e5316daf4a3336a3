import { number, plural } from '../../../base/wording.ts';
import type { Climb, LomosWalk } from '../lomos.ts';
import { offlineChecks, tex, type VerifierChecks, type InsideStep } from './step.ts';

const siblingsIn = ({ levels }: Climb) => levels.flat().filter(({ sibling }) => sibling).length;

function signingSteps({ height, hasTemplates }: LomosWalk, signing: Climb): InsideStep[] {
  const { leaves, offset, signs, levels, root } = signing;
  const bits = leaves.length - 2;
  const word = {
    code: `The code and the number of its template have ${bits} bits, and each takes the next leaf.`,
    digest: 'The 256 bits of the message’s digest stand for it, and each takes the next leaf.',
    bits: `Each of the ${bits} bits that are covered takes the next leaf.`,
  }[signs];
  return [
    {
      id: 'leaf',
      name: 'Leaf',
      stage: 'Ahead of time',
      title: 'A leaf has three secrets',
      text: 'One random nonce stands for 0, one for 1, and one for BREAK. The leaf commits to all three, and will only ever reveal one.',
      equations: [tex`d_j = H(n_j)`, tex`\text{leaf} = H(d_0 \,\|\, d_1 \,\|\, d_B)`],
      values: [['leaf', levels[0]!.find(({ index }) => index === offset + 1)!.value]],
    },
    {
      id: 'tree',
      name: 'Tree',
      stage: 'Ahead of time',
      title: 'Build the tree and sign its root',
      text: `${number(2 ** height)} leaves hash in pairs up to one root. The only slow signature is on that root${hasTemplates ? ' and the hashes of the templates' : ''}, and it is made, sent and checked before any message is urgent.`,
      equations: [tex`\text{node} = H(\text{left} \,\|\, \text{right})`],
      values: [['root', root]],
    },
    {
      id: 'word',
      name: 'Word',
      stage: 'Signing',
      title: 'Lay the bits between two BREAKs',
      text: `${word} The BREAKs mark both ends, so nobody can cut the message short or join two. The next one starts on the closing BREAK.`,
      equations: [tex`w = B,\; m_1, \ldots, m_{${bits}},\; B`],
      values: [['leaves', `${offset} to ${offset + bits + 1}`]],
    },
    {
      id: 'reveal',
      name: 'Reveal',
      stage: 'Signing',
      title: 'Reveal one nonce in each leaf',
      text: 'The symbol’s own nonce goes into the proof, with only the digests of the other two. To change a bit, a forger would have to invert a digest.',
      equations: [tex`v_j = \begin{cases} n_j & j = w_i \\ H(n_j) & \text{otherwise} \end{cases}`],
      values: [
        ['nonces', String(leaves.length)],
        ['digests', String(2 * leaves.length)],
      ],
    },
    {
      id: 'siblings',
      name: 'Siblings',
      stage: 'Signing',
      title: 'Add the siblings',
      text: `The leaves are neighbours, so they share their way up: all the rest of the tree takes only ${plural(siblingsIn(signing), 'sibling')}. Everything was computed beforehand, and the proof is only copied together.`,
      equations: [tex`\pi = \text{offset} \,\|\, v \,\|\, \text{siblings}`],
    },
  ];
}

/** Says so if the proof's header names another place than the one where the proof was made. */
export function misplacement({ signing, named, check }: LomosWalk): string | undefined {
  if (!signing || !named) return undefined;
  if (named.tree !== signing.tree) {
    const [other, own] = [number(named.tree), number(signing.tree)];
    const effect = check === 'root' ? `, so the receiver compares with the root of tree ${other}` : '';
    return `The proof names tree ${other}, but was made in tree ${own}${effect}.`;
  }
  if (named.offset === signing.offset) return undefined;
  return `The proof says that it starts at leaf ${number(named.offset)}, but it was made from leaf ${number(signing.offset)}.`;
}

export function lomosSteps(walk: LomosWalk): InsideStep[] {
  const { signing, checking, height } = walk;
  return [
    ...(signing ? signingSteps(walk, signing) : []),
    {
      id: 'rehash',
      name: 'Rehash',
      stage: 'Verifying',
      title: 'Rebuild each leaf',
      text: 'The message’s bit tells the receiver which of the three values is the nonce. It hashes that one, and then all three. With a wrong bit it hashes the wrong value.',
      equations: [tex`d_j = \begin{cases} H(v_j) & j = w_i \\ v_j & \text{otherwise} \end{cases}`],
    },
    {
      id: 'climb',
      name: 'Climb',
      stage: 'Verifying',
      title: 'Climb to the root',
      text: `Pairs are hashed through all ${height} levels, with a sibling from the proof wherever a partner is missing. One wrong leaf spoils every node above it.`,
      note: misplacement(walk),
      equations: [tex`\text{node} = H(\text{left} \,\|\, \text{right})`],
      values: checking && [
        ['reached', checking.levels[height]![0]!.value],
        ['signed', checking.root],
      ],
    },
  ];
}

export const lomosChecks = (walk: LomosWalk): VerifierChecks => [
  [tex`\text{the key is known}`, ...(walk.hasKey ? [] : [walk.check])],
  ...offlineChecks(walk, tex`\text{if short, its template is signed}`),
  [tex`\text{offset} + |w| \le 2^h`, 'range'],
  [tex`\text{the length fits}`, 'length'],
  [tex`\text{node}_h = \text{root}`, 'root'],
];
