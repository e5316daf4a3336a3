// Collects the secrets that HORS signatures show, and searches for a message that needs no others.
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { readUint, uintBytes, type Bytes } from '../../../base/bytes.ts';

/** After 16 uses of a key, about one message in 850 can be forged, so this many tries almost never fail. */
const MOST_TRIES = 30_000;

interface Public {
  uses: number;
  valueBytes: number;
  /** The indices of the secrets that sign a message. */
  subset: (offset: number, message: Bytes) => number[];
}

export function searchCovered(
  { uses, valueBytes, subset }: Public,
  seen: { message: Bytes; signature: Bytes }[],
  wording: (attempt: number) => string,
) {
  const keys: Map<number, Bytes>[] = [];
  for (const { message, signature } of seen) {
    const offset = readUint(signature, 0, 4);
    const secrets = (keys[Math.floor(offset / uses)] ??= new Map<number, Bytes>());
    subset(offset, message).forEach((index, i) =>
      secrets.set(index, signature.subarray(4 + i * valueBytes, 4 + (i + 1) * valueBytes)),
    );
  }
  const known = keys.reduce((most, secrets) => (secrets.size > most.size ? secrets : most));
  const offset = keys.indexOf(known) * uses;

  let best = { text: '', needed: [] as number[], missing: Infinity };
  let tries = 0;
  while (best.missing > 0 && tries < MOST_TRIES) {
    const text = wording(++tries);
    const needed = subset(offset, utf8ToBytes(text));
    const missing = needed.filter((index) => !known.has(index)).length;
    if (missing < best.missing) best = { text, needed, missing };
  }
  const secrets = best.needed.map((index) => known.get(index) ?? new Uint8Array(valueBytes));
  return {
    ...best,
    tries,
    known: new Set(known.keys()),
    forgery: concatBytes(uintBytes(offset, 4), ...secrets),
  };
}
