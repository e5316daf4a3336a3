// Hashing, copying, and the costs of running in a browser at all.
import { sha256 } from '@noble/hashes/sha2.js';
import type { Core } from '../../../../wasm/index.ts';
import { sameBytes } from '../../../auth/bytes.ts';
import { copy } from '../../../auth/schemes/hashing/values.ts';
import { statelessProtocol } from '../../../auth/stateless.ts';
import { hashBlocks, overhead, sha256Blocks } from '../../../auth/work.ts';
import { filler, probe, type Probes } from './probe.ts';
import { receive } from './rehearsal.ts';
import { WatchedKeyring } from './watched-keyring.ts';

const MANY = 32;
const counting = [...Array(MANY).keys()];

function hashOf({ hash }: Core, length: number) {
  const data = filler(length);
  const digest = sha256(data);
  return { run: () => hash.sha256(data), isRight: (made: Uint8Array) => sameBytes(made, digest) };
}

function copyOf(length: number) {
  const data = filler(length);
  return { run: () => data.slice(), isRight: (made: Uint8Array) => sameBytes(made, data) };
}

const bulkCopy = (bytesEach: number) =>
  probe({ count: 4096 / bytesEach, besides: overhead({ buffers: 1 }), ...copyOf(4096) });

export const basicProbes = (core: Core): Probes => ({
  'sha256.block': () =>
    probe({ count: sha256Blocks(4096), besides: overhead({ calls: 1 }), ...hashOf(core, 4096) }),

  // A node of a tree, and the two values below it.
  'sha256.lanes'() {
    const data = filler(64 * 64);
    const [first, last] = [sha256(data.subarray(0, 32)), sha256(data.subarray(-64))];
    return probe({
      count: (128 + 64 * 2) / 4,
      besides: overhead({ calls: 2, buffers: 2 }),
      run: () => [core.hash.sha256Batch(data, 32), core.hash.sha256Batch(data, 64)] as const,
      isRight: ([values, nodes]) =>
        sameBytes(values.subarray(0, 32), first) && sameBytes(nodes.subarray(-32), last),
    });
  },

  'memory.copy32': () => bulkCopy(32),
  'memory.move32': () => bulkCopy(32),
  // Reading back a kept number of 2048 bits.
  'memory.recall': () => bulkCopy(256),

  'memory.buffer': () => probe({ count: 1, besides: [], ...copyOf(128) }),

  'memory.byte'() {
    const [from, to] = [filler(32 * MANY), new Uint8Array(32 * MANY)];
    return probe({
      count: to.length,
      besides: [],
      run() {
        for (let at = 0; at < to.length; at += 32) copy(to, at, from, at, 32);
      },
      isRight: () => sameBytes(from, to),
    });
  },

  'core.call': () => probe({ count: 1, besides: [hashBlocks(1)], ...hashOf(core, 32) }),

  // A tag of the wrong length is refused before anything is hashed.
  'core.record'() {
    const [key, message, tag] = [filler(32), filler(48), filler(16)];
    return probe({
      count: 1,
      besides: overhead({ calls: 1 }),
      run: () => core.hash.hmacVerify([{ key, message, tag }]),
      isRight: ([check]) => check === 'length',
    });
  },

  'key.lookup'() {
    const keys = new WatchedKeyring(core, 0);
    const find = (i: number) => keys.remember(`secret/${MANY}/${i}`, 0, () => [i])[0]!;
    return probe({
      count: MANY,
      besides: [],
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
    const message = { id: 0, stream: 0, createdAt: 0, title: '', payload };
    const heard = counting.map(() => ({ at: 0, message, header: 0, size: 32, bytes }));
    return probe({
      count: MANY,
      besides: [],
      run: () => receive(protocol, heard),
      isRight: (accepted) => accepted === MANY,
    });
  },
});
