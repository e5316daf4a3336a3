// Cuts and joins published proofs. The attack shows why each leaf of LoMoS has a third nonce.
import { packBits, type Bytes } from '../../base/bytes.ts';
import { Keyring } from '../keys/keyring.ts';
import { treeOf } from '../schemes/lomos.ts';
import { constructionOf } from '../schemes/straw-men/construction.ts';
import { BREAK, collect, symbolsOf, type ProofShape } from './adversaries/splicing.ts';
import { cell, inHex, judged, row, type Staging } from './trial.ts';

const HEIGHT = 5;
const BITS = 6;

interface Endpoints extends ProofShape {
  prove(offset: number, bits: number[]): Bytes;
  verify(bits: number[], proof: Bytes): string;
}

interface Published {
  bits: number[];
  offset: number;
  proof: Bytes;
}

const word = (bits: number[]) => ({ bytes: packBits(bits), length: bits.length });

function endpointsOf(id: string, keys: Keyring): Endpoints {
  if (id === 'lomos') {
    const tree = treeOf(keys, HEIGHT, 0);
    return {
      breaks: true,
      height: HEIGHT,
      prove: (offset, bits) => tree.prove([{ offset, message: word(bits) }])[0]!,
      verify: (bits, proof) =>
        keys.core.lomos.verify(tree.root, HEIGHT, [{ message: word(bits), proof }])[0]!,
    };
  }
  const straw = constructionOf(id === 'hash-list' ? 'list' : 'tree', HEIGHT);
  return {
    breaks: false,
    height: straw.climbs,
    prove: (offset, bits) => straw.prove(keys, 0, offset, word(bits)),
    verify: (bits, proof) => straw.verify(keys.core, straw.publicKey(keys, 0), word(bits), proof),
  };
}

const nameOf = (symbol: number) => (symbol === BREAK ? 'B' : String(symbol));

export const cutAndJoin: Staging = ({ core, scheme, seed }) => {
  const keys = new Keyring(core, seed, scheme.id, 'sender');
  const endpoints = endpointsOf(scheme.id, keys);
  const { breaks, height } = endpoints;
  const [first, second] = [0, 1].map((i) => {
    const bits = Array.from(
      new Keyring(core, seed, 'attacked', 'sender').secret('example', i).slice(0, BITS),
      (byte) => byte & 1,
    );
    const offset = i * (BITS + Number(breaks));
    return { bits, offset, proof: endpoints.prove(offset, bits) };
  }) as [Published, Published];

  const collected = collect({ breaks, height }, [first, second]);
  const forgeries = Object.entries({
    cut: first.bits.slice(0, BITS / 2),
    extended: [...first.bits, ...second.bits.slice(0, 2)],
    joined: [...first.bits, ...second.bits],
  }).map(([name, bits]) => {
    const proof = collected.prove(bits);
    return { name, bits, proof, check: endpoints.verify(bits, proof) };
  });

  /** One cell for each leaf, so that the rows line up. */
  const leaves = (label: string, offset: number, symbols: number[]) =>
    row(
      label,
      ...collected.shown.map((shown, leaf) => {
        const symbol = symbols[leaf - offset];
        if (symbol === undefined) return cell('·', 'empty');
        if (symbol !== shown) return cell(nameOf(symbol), 'false');
        return cell(nameOf(symbol), symbol === BREAK ? 'good' : leaf < second.offset ? 'plain' : 'marked');
      }),
    );
  const noncesSeen = leaves('nonces seen', 0, collected.shown);
  return judged(
    (forgeries.find(({ check }) => check === 'ok') ?? forgeries[0]!).check,
    breaks ? 'a BREAK at each end' : 'no BREAK',
    [
      {
        from: 'sender',
        to: 'receiver',
        title: `${first.bits.join('')}, then ${second.bits.join('')}`,
        text: `Each bit takes the next leaf, and is signed by showing that leaf’s nonce for 0 or for 1. ${breaks ? 'A third nonce, BREAK (B), opens and closes each message.' : 'Nothing marks where a message ends.'}`,
        picture: [first, second].map(({ bits, offset }, i) =>
          leaves(`message ${i + 1}`, offset, symbolsOf(endpoints, bits)),
        ),
        values: inHex({ 'proof 1': first.proof, 'proof 2': second.proof }),
      },
      {
        from: 'adversary',
        title: 'Keep every value',
        text: `It now has one nonce of each of ${collected.shown.length} leaves, and the digests of the others.${height > 0 ? ' Hashing upward gives every sibling that any run of these leaves needs.' : ''}`,
        picture: [noncesSeen],
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'Cut and join',
        text: `It makes proofs for three messages that were never sent. ${breaks ? 'A dashed leaf needs a nonce that it has not seen.' : 'It has every nonce that they need.'}`,
        picture: [
          noncesSeen,
          ...forgeries.map(({ name, bits }) => leaves(name, 0, symbolsOf(endpoints, bits))),
        ],
        values: inHex(Object.fromEntries(forgeries.map(({ name, proof }) => [name, proof]))),
      },
    ],
    {
      accepted: 'Each bit is the sender’s, but the message is not. No hash had to be broken.',
      refused: 'A leaf shows one nonce and never a second. So a bit cannot become an end, nor an end a bit.',
      picture: forgeries.map(({ name, bits, check }) =>
        row(
          name,
          cell(bits.join('')),
          '→',
          check === 'ok' ? cell('accepted', 'false') : cell('refused', 'good'),
        ),
      ),
    },
  );
};
