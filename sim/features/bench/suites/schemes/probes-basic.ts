// Probes for hashing, copying, and the overheads of JavaScript and WebAssembly.
import { sha256 } from '@noble/hashes/sha2.js';
import type { Core } from '../../../../../wasm/index.ts';
import { joined, sameBytes, type Bytes } from '../../../../base/bytes.ts';
import { copy, sameAt } from '../../../../auth/schemes/hashing/values.ts';
import { statelessProtocol } from '../../../../auth/schemes/common/stateless.ts';
import { CALL, hashBlocks, overhead, sha256Blocks } from '../../../../auth/work.ts';
import { filler } from '../inputs.ts';
import { probe, type Probes } from './probe.ts';
import { WatchedKeyring } from './watched-keyring.ts';
import { replay } from './recorded-steps.ts';
import { sampleMessages } from '../../../../auth/layer/sample-stream.ts';
import { noPhases } from '../../../../engine/delivery.ts';

const MANY = 32;
const counting = [...Array(MANY).keys()];

function hashOf({ hash }: Core, length: number) {
  const data = filler(length);
  const digest = sha256(data);
  return { run: () => hash.sha256(data), isRight: (made: Uint8Array) => sameBytes(made, digest) };
}

/** Copies bytes into a new buffer or into an existing one. */
function copyOf(length: number, into: 'new' | 'old') {
  const [data, old] = [filler(length), new Uint8Array(length)];
  function run() {
    const target = into === 'new' ? new Uint8Array(length) : old;
    target.set(data);
    return target;
  }
  return { run, isRight: (made: Uint8Array) => sameBytes(made, data) };
}

export const basicProbes = (core: Core): Probes => ({
  'sha256.block': () =>
    probe({ count: sha256Blocks(4096), besides: overhead({ calls: 1 }), ...hashOf(core, 4096) }),

  // The batch is as large as a proof's, and the time includes copying its digests out.
  'sha256.lanes'({ itemBytes }) {
    const [bytes, items] = [Number(itemBytes), 16];
    const data = filler(items * bytes);
    return probe({
      count: (items / 4) * sha256Blocks(bytes),
      besides: overhead({ calls: 1, buffers: 1 }),
      run: () => core.hash.sha256Batch(data, bytes),
      isRight: (digests) => sameBytes(digests.slice(-32), sha256(data.slice(-bytes))),
    });
  },

  'sha256.step'(when) {
    const [valueBytes, saltBytes, length] = [Number(when.valueBytes), Number(when.saltBytes), 8];
    const [values, salt] = [filler(MANY * valueBytes), filler(saltBytes, 1)];
    const [steps, salts] = [counting.map(() => length), joined(...new Array<Bytes>(length).fill(salt))];
    let end = values.slice(0, valueBytes);
    for (let step = 0; step < length; step++) end = sha256(joined(salt, end)).slice(0, valueBytes);
    return probe({
      count: MANY * length,
      besides: overhead({ ...CALL, buffers: 1 }),
      run: () => core.hash.walk(values, steps, salts, saltBytes),
      isRight: (ends) => sameAt(ends, 0, end, 0, valueBytes),
    });
  },

  'memory.copy32': () => probe({ count: 4096 / 32, ...copyOf(4096, 'old') }),
  'memory.move32': () =>
    probe({ count: 4096 / 32, besides: overhead({ buffers: 1 }), ...copyOf(4096, 'new') }),
  // This stands for reading a cached number of 2048 bits.
  'memory.recall': () => probe({ count: 4096 / 256, ...copyOf(4096, 'old') }),

  'memory.buffer': () => probe({ count: 1, ...copyOf(128, 'new') }),

  'memory.array'() {
    const data = filler(128);
    return probe({
      count: MANY,
      run: () => counting.map((i) => (i % 2 === 0 ? data.slice(i, i + 32) : data.subarray(i))),
      isRight: (arrays) => arrays.every((array, i) => sameAt(array, 0, data, i, 32)),
    });
  },

  // Signers pick from several keys. A single table would stay in the L1 cache, and be compiled in as a constant.
  'memory.pick'({ valueBytes }) {
    const tables = [1, 2, 3, 4, 5, 6, 7, 8].map((salt) => ({
      from: filler(8192, salt),
      to: new Uint8Array(8192),
    }));
    const values = tables.flatMap((table) =>
      counting.map((i) => ({ ...table, at: 32 * ((71 * i) % 256), length: Number(valueBytes) })),
    );
    return probe({
      count: values.length,
      run: () => values.forEach(({ from, to, at, length }) => copy(to, at, from, at, length)),
      isRight: () => values.every(({ from, to, at, length }) => sameAt(to, at, from, at, length)),
    });
  },

  'core.call': () => probe({ count: 1, besides: [hashBlocks(1)], ...hashOf(core, 32) }),

  // A tag of the wrong length is refused before anything is hashed.
  'core.record'() {
    const [key, message, tag] = [filler(32), filler(48), filler(16)];
    return probe({
      count: 1,
      without: () => core.hash.hmacVerify([]),
      run: () => core.hash.hmacVerify([{ key, message, tag }]),
      isRight: (checks) => checks.every((check) => check === 'length'),
    });
  },

  'key.lookup'() {
    const keys = new WatchedKeyring(core, 0);
    const find = (i: number) => keys.remember(`rsa-2048-65537/token/${MANY}/${i}`, 0, () => [i])[0]!;
    return probe({
      count: MANY,
      run: () => counting.map(find),
      isRight: (found) => found.every((value, i) => value === i),
    });
  },

  'message.receive'() {
    const [bytes, payload] = [filler(32), filler(48)];
    const nothing = () => hashBlocks(0);
    const signer = {
      size: 32,
      sign: () => bytes,
      verify: () => 'ok',
      signWork: nothing,
      verifyWork: nothing,
    };
    const protocol = statelessProtocol(signer, payload.length);
    const message = sampleMessages([0], () => payload)[0]!;
    const sent = { message, authenticator: { header: 0, size: 32, bytes }, phases: noPhases() };
    const steps = counting.map(() => ({ at: 0, sent }));
    return probe({
      count: MANY,
      run: () => replay(protocol, steps),
      isRight: (accepted) => accepted === MANY,
    });
  },
});
