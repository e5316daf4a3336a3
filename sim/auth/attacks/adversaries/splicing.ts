// Builds new proofs from the nonces, digests and siblings that published proofs have revealed.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { readUint, uintBytes, type Bytes } from '../../../base/bytes.ts';

const VALUE_BYTES = 32;
export const BREAK = 2;

export interface ProofShape {
  /** Whether a word opens and closes with BREAK, which gives each leaf a third nonce. */
  breaks: boolean;
  /** How many levels of a tree a proof spans. It is 0 if the public key lists the leaves. */
  height: number;
}

export const symbolsOf = ({ breaks }: ProofShape, bits: number[]): number[] =>
  breaks ? [BREAK, ...bits, BREAK] : bits;

/** Names each sibling as "level/index", in the order in which a proof holds them. */
function siblingsOf({ height }: ProofShape, first: number, last: number): string[] {
  return Array.from({ length: height }, (_, level) => [
    ...((first >> level) & 1 ? [`${level}/${(first >> level) - 1}`] : []),
    ...((last >> level) & 1 ? [] : [`${level}/${(last >> level) + 1}`]),
  ]).flat();
}

export function collect(shape: ProofShape, published: { bits: number[]; proof: Bytes }[]) {
  const leaves: { symbol: number; nonce: Bytes; digests: Bytes[] }[] = [];
  const nodes = new Map<string, Bytes>();
  for (const { bits, proof } of published) {
    const offset = readUint(proof, 0, 4);
    let at = 4;
    const take = () => proof.subarray(at, (at += VALUE_BYTES));
    const symbols = symbolsOf(shape, bits);
    symbols.forEach((symbol, i) => {
      const values = Array.from({ length: shape.breaks ? 3 : 2 }, take);
      const digests = values.with(symbol, sha256(values[symbol]!));
      leaves[offset + i] = { symbol, nonce: values[symbol]!, digests };
      nodes.set(`0/${offset + i}`, sha256(concatBytes(...digests)));
    });
    for (const name of siblingsOf(shape, offset, offset + symbols.length - 1)) nodes.set(name, take());
  }

  /** A node that no proof revealed is computed from its children. */
  function node(name: string): Bytes {
    const [level, index] = name.split('/').map(Number) as [number, number];
    const child = (side: number) => node(`${level - 1}/${2 * index + side}`);
    return nodes.get(name) ?? sha256(concatBytes(child(0), child(1)));
  }

  return {
    /** For each leaf, the symbol whose nonce the adversary knows. */
    shown: leaves.map(({ symbol }) => symbol),
    /** Builds a proof that starts at leaf 0. Where a nonce is unknown, its digest is put in instead. */
    prove(bits: number[]): Bytes {
      const symbols = symbolsOf(shape, bits);
      const values = symbols.flatMap((wanted, i) => {
        const { symbol, nonce, digests } = leaves[i]!;
        return symbol === wanted ? digests.with(symbol, nonce) : digests;
      });
      return concatBytes(uintBytes(0, 4), ...values, ...siblingsOf(shape, 0, symbols.length - 1).map(node));
    },
  };
}
