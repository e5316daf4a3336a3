import type { Core } from '../../../../wasm/index.ts';
import type { Bytes } from '../../bytes.ts';
import { copy, DIGEST_BYTES } from './values.ts';

/** Step k of a walk hashes the `bytes` that lie k places before `last` in `all`, and then the value. */
export interface Salts {
  all: Bytes;
  bytes: number;
  last: number;
}

const UNSALTED: Salts = { all: new Uint8Array(), bytes: 0, last: 0 };

/**
 * Takes value i `steps[i]` steps along its hash chain, cutting each digest to the size of a value. The chains
 * go side by side, the longest first, so that each step is one call to the core.
 */
export function walk(core: Core, values: Bytes, steps: number[], salts = UNSALTED): Bytes {
  const valueBytes = values.length / steps.length;
  const itemBytes = salts.bytes + valueBytes;
  const order = [...steps.keys()].sort((a, b) => steps[b]! - steps[a]!);
  const items = new Uint8Array(order.length * itemBytes);
  order.forEach((chain, i) => {
    copy(items, i * itemBytes + salts.bytes, values, chain * valueBytes, valueBytes);
  });
  for (let step = 0, going = order.length; step < steps[order[0]!]!; step++) {
    while (steps[order[going - 1]!]! <= step) going--;
    for (let i = 0; i < going; i++)
      copy(items, i * itemBytes, salts.all, (salts.last - step) * salts.bytes, salts.bytes);
    const digests = core.hash.sha256Batch(items.subarray(0, going * itemBytes), itemBytes);
    if (itemBytes === valueBytes && valueBytes === DIGEST_BYTES) items.set(digests);
    else
      for (let i = 0; i < going; i++)
        copy(items, i * itemBytes + salts.bytes, digests, i * DIGEST_BYTES, valueBytes);
  }
  const ends = new Uint8Array(values.length);
  order.forEach((chain, i) => {
    copy(ends, chain * valueBytes, items, i * itemBytes + salts.bytes, valueBytes);
  });
  return ends;
}
