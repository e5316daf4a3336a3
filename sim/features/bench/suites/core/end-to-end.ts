// Times signing and then verifying one message. Each call into the core handles a single message.
import type { Check, Core, LomosTree } from '../../../../../wasm/index.ts';
import { sameBytes } from '../../../../base/bytes.ts';
import { checked, type Case } from '../../timing.ts';
import type { Peers } from '../peers.ts';
import { noise, SEED } from '../inputs.ts';

/** A call takes about 1 ms with this many messages, so some calls are not interrupted on a busy machine. */
const MESSAGES = 8;
const allOk = (checks: Check[]) => checks.length === MESSAGES && checks.every((check) => check === 'ok');

/** a = 10 factors: the token, four parts of the time and five fields. */
const EPOCH = [2026, 1, 1];
const FIELDS = 5;

export function raEndToEnd({ rsa, ra }: Core, id: string, e: number): Case {
  const key = rsa.generate(SEED, 2048, e);
  const stream = { salt: SEED.slice(0, 16), epochParts: EPOCH.length };
  const messages = noise(MESSAGES, 16).map((nonce, i) => {
    const fast = [12, i, 3 * i, 61 * i];
    const fields = Array.from(nonce.subarray(0, FIELDS), (byte) => Uint8Array.of(byte));
    const entries = [
      ...ra.timeEntries(
        key,
        fast.map((part, j) => ({ index: EPOCH.length + j, part })),
      ),
      ...ra.fieldEntries(
        key,
        fields.map((value, index) => ({ index, value })),
      ),
    ];
    const token = ra.tokens(key, stream.salt, EPOCH, [nonce])[0]!;
    return { time: [...EPOCH, ...fast], fields, factors: { nonce, token, entries } };
  });
  const send = ({ time, fields, factors }: (typeof messages)[number]) => {
    const signature = ra.sign(key.publicKey, [factors])[0]!;
    return ra.verify(key.publicKey, stream, [{ time, fields, signature }])[0]!;
  };
  return checked({ id, impl: 'sigscope', batch: MESSAGES }, () => messages.map(send), allOk);
}

export const LOMOS_HEIGHT = 10;

/** The messages follow one another along the tree, each beginning on the last one's closing leaf. */
export function lomosEndToEnd({ lomos }: Core, tree: LomosTree): Case {
  const items = noise(MESSAGES, 4).map((bytes, i) => ({ offset: 33 * i, message: { bytes, length: 32 } }));
  const send = (item: (typeof items)[number]) =>
    lomos.verify(tree.root, LOMOS_HEIGHT, [{ message: item.message, proof: tree.prove([item])[0]! }])[0]!;
  return checked({ id: 'lomos32.e2e', impl: 'sigscope', batch: MESSAGES }, () => items.map(send), allOk);
}

/** Times building a tree, per leaf. Its root must equal the root of the end-to-end case's tree. */
export function lomosSetup({ lomos }: Core, { root }: LomosTree): Case {
  function plant() {
    const tree = lomos.tree(SEED, LOMOS_HEIGHT);
    tree.free();
    return tree.root;
  }
  return checked({ id: 'lomos.setup', impl: 'sigscope', batch: 2 ** LOMOS_HEIGHT }, plant, (made) =>
    sameBytes(made, root),
  );
}

/**
 * Each promise is awaited in turn. Chromium does the work within the call, so starting them all at once gains nothing
 * there, and a browser with a thread pool would use more than one core.
 */
export async function webCryptoEndToEnd(core: Core, peers: Peers): Promise<Case> {
  const key = core.p256.generate(SEED);
  const { sign, verify } = await peers.webCrypto.p256(key);
  const messages = noise(MESSAGES, 32);
  async function send() {
    const sent = [];
    for (const message of messages) {
      const signature = new Uint8Array(await sign(message));
      sent.push({ message, signature, accepted: await verify(message, signature) });
    }
    return sent;
  }
  return checked(
    { id: 'p256.e2e', impl: 'webcrypto', batch: MESSAGES },
    send,
    (sent) => sent.every(({ accepted }) => accepted) && allOk(core.p256.verify(key.publicKey, sent)),
  );
}
