// Checks what a scheme must do when each hop of a path signs.
import type { Bytes } from '../../base/bytes.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import { SAMPLE_STREAM, payloadOf } from '../../auth/layer/sample-stream.ts';
import { signPath, type Hop } from '../../auth/scheme.ts';
import { assert, assertSame, flipped, type ConformanceChecks, type ConformanceSubject } from './subject.ts';

/** About this many bytes of an aggregate are changed, one at a time, and so is its last byte. */
const PLACES = 24;

export function pathChecks({ core, scheme, params }: ConformanceSubject): ConformanceChecks {
  const keysOf = (seed: number) => new Keyring(core, seed, scheme.id, SAMPLE_STREAM.name);
  const path = scheme.path?.(params, keysOf(1));
  if (!path) return {};
  // The first signer also signs the third hop, which saves generating a key.
  const hops = [1, 2, 1].map((seed, i): Hop => ({ keys: keysOf(seed), message: payloadOf(i) }));
  const signed = (count: number) => signPath(path, hops.slice(0, count));
  return {
    'a path verifies at every length, at its declared size'() {
      for (const count of [1, 2, 3]) {
        const aggregate = signed(count);
        assertSame(aggregate.length, path.size(count), `the length for ${count} signers`);
        assertSame(path.verify(hops.slice(0, count), aggregate), 'ok', `the verdict on ${count} signers`);
      }
    },

    ...(scheme.capabilities.proves !== 'nothing' && {
      'a path with a changed byte, message, key or length is refused'() {
        const aggregate = signed(hops.length);
        const refuses = (claimed: Hop[], bytes: Bytes, what: string) => {
          assert(path.verify(claimed, bytes) !== 'ok', `a path with ${what} was accepted`);
        };
        const stride = Math.ceil(aggregate.length / PLACES);
        for (const i of aggregate.keys()) {
          if (i % stride === 0 || i === aggregate.length - 1)
            refuses(hops, flipped(aggregate, i), `byte ${i} changed`);
        }
        hops.forEach((hop, i) => {
          refuses(
            hops.with(i, { ...hop, message: flipped(hop.message, 0) }),
            aggregate,
            `message ${i} changed`,
          );
          refuses(hops.with(i, { ...hop, keys: keysOf(1 + ((i + 1) % 2)) }), aggregate, `key ${i} changed`);
        });
        refuses(hops.slice(0, -1), aggregate, 'a hop left out');
        refuses(hops, aggregate.slice(0, -1), 'a byte less');
      },
    }),
  };
}
