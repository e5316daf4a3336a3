// A specimen is one message with real bytes, and a function that verifies it again after any change.
import { uintBytes, type Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../../auth/keys/keyring.ts';
import type { Protocol, Stream, VerifyStatus } from '../../auth/protocol.ts';
import type { Hop, PathSigner, Scheme } from '../../auth/scheme.ts';
import type { Core, RsaPublicKey } from '../../../wasm/index.ts';

/** What is sent. A path has one message for each hop, and a stream has a single message. */
export interface Carried {
  messages: Bytes[];
  authenticator: Bytes;
}

export interface Specimen extends Carried {
  scheme: Scheme;
  params: Record<string, unknown>;
  /** The signer of each message. */
  keys: Keyring[];
  /** These three are absent on a path. `notes` has the headers of the control messages that the receiver hears. */
  stream?: Stream;
  protocol?: Protocol;
  notes?: unknown[];
  /** How many messages, at most, the sender had signed before. */
  earlier: number;
  /** Whether an adversary made it, so that there is no signing to show. */
  hostile: boolean;
  /** The scheme's ordinary verifier. */
  judge(carried: Carried): VerifyStatus;
}

/** The part of a specimen that comes from its path. */
export const alongPath = (path: PathSigner, hops: Hop[], authenticator: Bytes) => ({
  messages: hops.map(({ message }) => message),
  authenticator,
  keys: hops.map(({ keys }) => keys),
  judge: (carried: Carried): VerifyStatus =>
    path.verify(
      hops.map((hop, i) => ({ ...hop, message: carried.messages[i]! })),
      carried.authenticator,
    ),
});

/** x^e mod n. */
export const publicPower = (core: Core, { n, e }: RsaPublicKey, x: Bytes): Bytes =>
  core.bignum.power([{ a: x, b: uintBytes(e, n.length), n }])[0]!;
