// The factors of a signature: one token, and one table entry for each fast part of the time and each field.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core, RsaPrivateKey } from '../../../../wasm/index.ts';
import { joined, uintBytes, type Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';
import { rsaKey, rsaKeyName, rsaParams, type RsaParams } from '../../keys/rsa-key.ts';
import type { VerifyStatus } from '../../protocol.ts';
import { operandsOf, type TokenRequest } from '../../supply/token-request.ts';
import { timeParts } from './preamble.ts';
import { count } from '../../../base/parameter.ts';
import { coverageParam, freshnessParam } from '../common/shared-params.ts';
import { poolParams } from '../common/token-pool.ts';

export const params = z.strictObject({
  coverage: coverageParam,
  ...rsaParams,
  ...poolParams(1, 'Precomputed tokens. Each message uses one up.'),
  nonceBytes: count({
    title: 'Nonce',
    unit: 'bytes',
    min: 8,
    max: 32,
    default: 16,
    description: 'The length of the salt and of each nonce r.',
  }),
  epochParts: count({
    title: 'Epoch parts',
    min: 0,
    max: 6,
    default: 3,
    description:
      'How many of year, month, day, hour, minute and second a token is bound to. The pool is void when they change.',
  }),
  freshnessMs: freshnessParam,
});
export type RaParams = z.output<typeof params>;

/** The first byte of what is hashed, as in wasm/src/schemes/ra.c. */
const ROLE = { token: 0, time: 1, field: 2 };

export interface Timestamped {
  timeMs: number;
  fields: Bytes[];
}

export interface RaSigned extends Timestamped {
  nonce: Bytes;
}

/** A factor is the RSA-FDH signature of its `message`. */
interface Factor extends Pick<TokenRequest, 'kind' | 'name'> {
  message: () => Bytes;
  make: (key: RsaPrivateKey) => Bytes;
}

type Product = Omit<Factor, 'message'> & Pick<TokenRequest, 'messages'>;

const u16 = (value: number) => uintBytes(value, 2);
const inRole = (role: number, ...parts: Bytes[]) => joined(Uint8Array.of(role), ...parts);

/** The table entries for the parts of the time after the epoch, and for the fields. */
export function entriesOf(core: Core, epochParts: number, { timeMs, fields }: Timestamped): Factor[] {
  const time = timeParts(timeMs);
  const timeEntries = time.slice(epochParts).map((part, i): Factor => {
    const index = epochParts + i;
    return {
      kind: 'entry',
      name: `time/${index}/${part}`,
      message: () => inRole(ROLE.time, u16(index), u16(part)),
      make: (key) => core.ra.timeEntries(key, [{ index, part }])[0]!,
    };
  });
  const fieldEntries = fields.map((value, index): Factor => ({
    kind: 'entry',
    name: `field/${index}/${bytesToHex(value)}`,
    message: () => inRole(ROLE.field, u16(index), value),
    make: (key) => core.ra.fieldEntries(key, [{ index, value }])[0]!,
  }));
  return [...timeEntries, ...fieldEntries];
}

function tokenOf(core: Core, salt: Bytes, epochParts: number, { timeMs, nonce }: RaSigned): Factor {
  const epoch = timeParts(timeMs).slice(0, epochParts);
  return {
    kind: 'token',
    name: `token/${epoch.join('-')}/${bytesToHex(nonce)}`,
    message: () => inRole(ROLE.token, salt, nonce, ...epoch.map(u16)),
    make: (key) => core.ra.tokens(key, salt, epoch, [nonce])[0]!,
  };
}

/** The token comes first. */
export const factorsOf = (core: Core, salt: Bytes, epochParts: number, signed: RaSigned): Factor[] => [
  tokenOf(core, salt, epochParts, signed),
  ...entriesOf(core, epochParts, signed),
];

export const multiplied = (core: Core, key: RsaPrivateKey, nonce: Bytes, [token, ...entries]: Bytes[]) =>
  core.ra.sign(key.publicKey, [{ nonce, token: token!, entries }])[0]!;

type Chosen = Pick<RaParams, 'modulusBits' | 'exponent' | 'nonceBytes' | 'epochParts'>;

/** Makes requests for factors from one owner's keyring. A factor that nobody supplied is made on first use. */
export function requester(keys: Keyring, chosen: RsaParams): (factor: Factor | Product) => TokenRequest {
  const key = () => rsaKey(keys, chosen);
  const keyName = rsaKeyName(chosen);
  return (factor) => {
    const { kind, name, make } = factor;
    const kept = `${keyName}/${name}`;
    return {
      kind,
      name: `${keys.address}/${kept}`,
      key,
      messages: 'messages' in factor ? factor.messages : () => [factor.message()],
      known: () => keys.knows(kept),
      obtain: (supplied) =>
        keys.ahead(`ra.${kind}`, 1, kept, chosen.modulusBits / 8, () => supplied ?? make(key())),
    };
  };
}

/** This is larger than any part of the time and any field of one byte, so ROW × row + value is unique. */
const ROW = 10_000;

/** Finds a message's table entries. Building their names is slower than multiplying, so they are cached by number. */
export function tablesOf(
  keys: Keyring,
  chosen: RsaParams,
  epochParts: number,
): (timed: Timestamped) => Bytes[] {
  const request = requester(keys, chosen);
  const known = new Map<number, Bytes>();
  return (timed) => {
    const values = timeParts(timed.timeMs).slice(epochParts);
    for (const field of timed.fields) values.push(field.length > 1 ? ROW : (field[0] ?? 256));
    const found = values.map((value, row) => (value < ROW ? known.get(ROW * row + value) : undefined));
    if (found.every((entry) => entry !== undefined)) return found;
    const entries = entriesOf(keys.core, epochParts, timed).map((factor) => request(factor).obtain());
    values.forEach((value, row) => value < ROW && known.set(ROW * row + value, entries[row]!));
    return entries;
  };
}

/**
 * The product of a message's table entries, by one private operation on the product of their hashes. A digest or a
 * code needs many entries that no earlier message did, and a run is too short to fill such a table one by one. The
 * signature has the same bytes either way, and the simulated signer is charged for multiplying the entries.
 */
export function productOfEntries(core: Core, epochParts: number, timed: Timestamped): Product {
  const messages = () => entriesOf(core, epochParts, timed).map(({ message }) => message());
  const time = timeParts(timed.timeMs).slice(epochParts);
  return {
    kind: 'entry',
    name: `product/${time.join('-')}/${timed.fields.map((field) => field.join()).join('/')}`,
    messages,
    make: (key) => core.rsa.privateOp(key, operandsOf(core, key, [{ messages }]))[0]!,
  };
}

/** One owner's key, salt, nonces and tables. `isHashed` says that the fields are those of digests or codes. */
export function secretsOf(keys: Keyring, chosen: Chosen, isHashed = false) {
  const salt = keys.secret('salt').slice(0, chosen.nonceBytes);
  const key = () => rsaKey(keys, chosen);
  const request = requester(keys, chosen);
  const { epochParts } = chosen;
  const product = (timed: Timestamped) => request(productOfEntries(keys.core, epochParts, timed));
  const entries = isHashed
    ? (timed: Timestamped) => [product(timed).obtain()]
    : tablesOf(keys, chosen, epochParts);
  const token = (signed: RaSigned) => request(tokenOf(keys.core, salt, epochParts, signed));
  const requests = (signed: RaSigned) =>
    isHashed ? [token(signed), product(signed)] : factorsOf(keys.core, salt, epochParts, signed).map(request);
  return {
    salt,
    key,
    requests,
    nonce: (token: number) => keys.secret('nonce', token).slice(0, chosen.nonceBytes),
    sign: (signed: RaSigned): Bytes =>
      multiplied(keys.core, key(), signed.nonce, [token(signed).obtain(), ...entries(signed)]),
    verify: ({ timeMs, fields }: Timestamped, signature: Bytes): VerifyStatus =>
      keys.core.ra.verify(key().publicKey, { salt, epochParts }, [
        { time: timeParts(timeMs), fields, signature },
      ])[0]!,
  };
}
