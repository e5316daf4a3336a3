// Applies a lane's scheme to AS paths. It gives the sizes, the costs and, when they are needed, the real bytes.
import { readUint, withBitFlipped, type Bytes } from '../../base/bytes.ts';
import { Keyring } from '../../auth/keys/keyring.ts';
import type { Message, VerifyStatus } from '../../auth/protocol.ts';
import type { Hop, PathSigner } from '../../auth/scheme.ts';
import { bySize, type Work } from '../../auth/work.ts';
import type { Ns } from '../../engine/time.ts';
import type { LaneServices } from '../../run/kind.ts';
import { asnOf, nameOf, type BgpsecPlan } from './plan.ts';
import type { BgpRoute } from './update.ts';
import { mostUpdateBytes, signedBytes, signedMessage, updateBytes } from './wire.ts';

type SignedRoute = Pick<BgpRoute, 'prefix' | 'path' | 'flippedBit'>;

export class Signing {
  readonly signer: PathSigner;
  readonly certificateBytes: number;
  /** `never` for a scheme that proves nothing. */
  readonly verifies: 'lazy' | 'eager' | 'never';
  /** Both take the length of the path that results, or that is checked. */
  readonly signWork = bySize((hops) => this.signer.extendWork(hops - 1, signedBytes(hops)));
  readonly verifyWork = bySize((hops) => this.signer.verifyWork(hops, signedBytes(hops)));

  constructor(
    private readonly plan: BgpsecPlan,
    private readonly services: Pick<
      LaneServices<never, Message>,
      'auth' | 'scheme' | 'params' | 'certificate'
    >,
  ) {
    const { scheme, params } = services;
    this.signer = scheme.path!(params, this.keysOf(0));
    this.certificateBytes = services.certificate?.bytes ?? 0;
    const isEager = this.signer.verifyFirst || (params.verify ?? plan.scenario.verify) === 'eager';
    this.verifies = scheme.capabilities.proves === 'nothing' ? 'never' : isEager ? 'eager' : 'lazy';
  }

  get works(): Work[] {
    return this.verifies === 'never'
      ? []
      : [this.signWork(1), this.verifyWork(1), ...this.services.certificate!.works];
  }

  /** The length of an update whose path has this many signers. */
  updateBytes(hops: number): number {
    return updateBytes(hops, this.signer.size(hops));
  }

  /** Whether BGP allows so long an update. A router knows that beforehand, and signs none that it cannot send. */
  fits(hops: number): boolean {
    return this.updateBytes(hops) <= mostUpdateBytes(this.plan.scenario);
  }

  /** The fields of a router's job that say what it costs. */
  priced(node: number, work: Work, repeats = 1): { ns: Ns; work: Work; repeats: number } {
    return { ns: repeats * this.services.auth.setup.prices[node]!(work), work, repeats };
  }

  messageFor(prefix: number, path: readonly number[], target: number): Bytes {
    const { graph } = this.plan;
    const asns = path.map((node) => asnOf(graph, node));
    return signedMessage(prefix, asns, asnOf(graph, target));
  }

  /** Adds the last hop of the route's path. Only a forger signs it with other keys than that hop's own. */
  extend(aggregate: Bytes | null, route: SignedRoute, target: number, signer = route.path.at(-1)!): Bytes {
    const earlier = this.hopsOf(route, target);
    const { message } = earlier.pop()!;
    // As in RFC 6979, the message picks the randomness, so a signature can be made again from its path alone.
    const serial = readUint(this.services.auth.setup.core.hash.sha256(message), 0, 6);
    return this.signer.extend(
      aggregate,
      earlier.length,
      { keys: this.keysOf(signer), message },
      serial,
      earlier,
    );
  }

  /** The signatures that honest routers make along the whole of `path`. */
  genuine(prefix: number, path: number[], target: number): Bytes {
    return path.reduce<Bytes | null>(
      (aggregate, _, i) =>
        this.extend(aggregate, { prefix, path: path.slice(0, i + 1) }, path[i + 1] ?? target),
      null,
    )!;
  }

  /** Makes an update's signatures if the cryptography is real, and adds them to the lane's `wireDigest`. */
  seal(hops: number, make: () => Bytes): Bytes | undefined {
    const { auth } = this.services;
    return auth.setup.real
      ? auth.seal({ size: () => this.signer.size(hops), seal: make }, 0).bytes
      : undefined;
  }

  verdictOn(route: BgpRoute): VerifyStatus {
    const { edge, bytes } = route;
    if (!bytes) return route.verdict ?? 'ok';
    return (route.verdict ??= this.signer.verify(this.hopsOf(route, this.plan.graph.edges[edge]!.to), bytes));
  }

  private hopsOf({ prefix, path, flippedBit }: SignedRoute, target: number): Hop[] {
    return path.map((node, i) => {
      const message = this.messageFor(prefix, path.slice(0, i + 1), path[i + 1] ?? target);
      const isAltered = i === 0 && flippedBit !== undefined;
      return { keys: this.keysOf(node), message: isAltered ? withBitFlipped(message, flippedBit) : message };
    });
  }

  private keysOf(node: number): Keyring {
    const { auth, scheme } = this.services;
    return new Keyring(auth.setup.core, this.plan.scenario.seed, scheme.id, nameOf(this.plan.graph, node));
  }
}
