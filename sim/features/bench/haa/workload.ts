// The HAA paper's workload: RA at 2048 bits with e = 65537, and 32 factors to a signature.
import type { Core } from '../../../../wasm/index.ts';
import type { Bytes } from '../../../base/bytes.ts';
import { Keyring } from '../../../auth/keys/keyring.ts';
import { secretsOf, type RaSigned } from '../../../auth/schemes/ra/signer.ts';
import { TIME_PARTS, timeParts } from '../../../auth/schemes/ra/preamble.ts';

export const HAA = { modulusBits: 2048, exponent: 65537, factors: 32, poolTokens: 4096 } as const;

const CHOSEN = { ...HAA, nonceBytes: 16, epochParts: 3 };
const FIELDS = HAA.factors - 1 - (TIME_PARTS - CHOSEN.epochParts);
const START_MS = Date.UTC(2026, 0, 1, 12);
/** Messages use only this many timestamps and one bit per field, so the tables can be filled on first use. */
const TIMES = 16;

export function haaWorkload(core: Core) {
  const secrets = secretsOf(new Keyring(core, 0, 'ra', 'bench'), CHOSEN);
  const key = secrets.key();
  const stream = { salt: secrets.salt, epochParts: CHOSEN.epochParts };

  /** Each message has a token of its own, and its fields spell out its index. */
  function message(index: number) {
    const signed: RaSigned = {
      timeMs: START_MS + (index % TIMES),
      nonce: secrets.nonce(index),
      fields: Array.from({ length: FIELDS }, (_, bit) => Uint8Array.of((index >>> bit) & 1)),
    };
    const [token, ...entries] = secrets.requests(signed);
    return { ...signed, time: timeParts(signed.timeMs), token: token!, entries };
  }
  type Message = ReturnType<typeof message>;

  /** What `core.ra.sign` multiplies. */
  const factors = ({ nonce, entries }: Message, token: Bytes) => ({
    nonce,
    token,
    entries: entries.map((entry) => entry.obtain()),
  });

  function verify(messages: Message[], signatures: Bytes[]): boolean[] {
    const items = messages.map(({ time, fields }, i) => ({ time, fields, signature: signatures[i]! }));
    return core.ra.verify(key.publicKey, stream, items).map((check) => check === 'ok');
  }

  return { key, message, factors, verify };
}

export type Workload = ReturnType<typeof haaWorkload>;
