// The bytes of a signed path. Each node signs the payload and the number of the next, so that no one can cut the
// last hops off and carry on from there.
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes, type Bytes } from '../../auth/bytes.ts';
import type { Keyring } from '../../auth/keyring.ts';
import type { Verdict } from '../../auth/protocol.ts';
import type { Hop, PathSigner } from '../../auth/scheme.ts';
import type { FlowMessage } from './community.ts';

export const NODE_BYTES = 2;

export class PathSigning {
  constructor(
    readonly signer: PathSigner,
    private readonly keysOf: (node: number) => Keyring,
  ) {}

  /** Adds the signature of the last node but one of `route` to that of those before it. */
  extend(message: FlowMessage, route: number[], before: Bytes | null): Bytes {
    const hops = this.hops(message, route);
    return this.signer.extend(before, hops.length - 1, hops.at(-1)!, message.id, hops.slice(0, -1));
  }

  /** `route` ends with the node that checks. */
  verify(message: FlowMessage, route: number[], aggregate: Bytes): Verdict {
    return this.signer.verify(this.hops(message, route), aggregate);
  }

  private hops({ payload }: FlowMessage, route: number[]): Hop[] {
    return route.slice(1).map((next, i) => ({
      keys: this.keysOf(route[i]!),
      message: concatBytes(payload, uintBytes(next, NODE_BYTES)),
    }));
  }
}
