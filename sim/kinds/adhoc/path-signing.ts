// The work and the bytes of a signed path. Each node signs the payload and the number of the next node, so that an
// attacker cannot remove the last hops and extend the path from there.
import { concatBytes } from '@noble/hashes/utils.js';
import { uintBytes, type Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../../auth/keys/keyring.ts';
import type { AuthLayer } from '../../auth/layer/layer.ts';
import type { VerifyStatus } from '../../auth/protocol.ts';
import type { Hop, PathSigner } from '../../auth/scheme.ts';
import { bySize, type Work } from '../../auth/work.ts';
import type { FlowMessage } from './plan.ts';
import type { PacketAtNode } from './routed-packet.ts';

export const NODE_BYTES = 2;

export class PathSigning {
  readonly extendWork: (before: number) => Work;
  readonly verifyWork: (hops: number) => Work;

  constructor(
    readonly signer: PathSigner,
    private readonly keysOf: (node: number) => Keyring,
    payloadBytes: number,
    private readonly auth: AuthLayer<FlowMessage>,
  ) {
    this.extendWork = bySize((before) => signer.extendWork(before, payloadBytes + NODE_BYTES));
    this.verifyWork = bySize((hops) => signer.verifyWork(hops, payloadBytes + NODE_BYTES));
  }

  /** Gives the packet its new authenticator. `route` ends with the signer and the node that it names. */
  sign(stop: PacketAtNode, route: number[], before: Bytes | null): void {
    const { packet } = stop;
    const format = {
      size: () => this.signer.size(route.length - 1),
      seal: () => this.extend(packet.message, route, before),
    };
    packet.authenticator = this.auth.seal(format, 0, packet.message);
    if (packet.authenticator.bytes) stop.signing = { next: route.at(-1)!, before };
  }

  /** Adds the signature of the last node but one of `route` to that of those before it. */
  extend(message: FlowMessage, route: number[], before: Bytes | null): Bytes {
    const hops = this.hops(message, route);
    return this.signer.extend(before, hops.length - 1, hops.at(-1)!, message.id, hops.slice(0, -1));
  }

  /** `route` ends with the node that checks. */
  verify(message: FlowMessage, route: number[], aggregate: Bytes): VerifyStatus {
    return this.signer.verify(this.hops(message, route), aggregate);
  }

  private hops({ payload }: FlowMessage, route: number[]): Hop[] {
    return route.slice(1).map((next, i) => ({
      keys: this.keysOf(route[i]!),
      message: concatBytes(payload, uintBytes(next, NODE_BYTES)),
    }));
  }
}
