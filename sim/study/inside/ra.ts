// Rapid Authentication, factor by factor.
import { compare } from '../../../shaders/integers.ts';
import { readUint, sameBytes, type Bytes } from '../../auth/bytes.ts';
import type { Verdict } from '../../auth/protocol.ts';
import { rsaKey } from '../../auth/rsa-key.ts';
import type { Params } from '../../auth/schemes/ra/params.ts';
import { factorsOf, secretsOf, type Signed } from '../../auth/schemes/ra/signer.ts';
import { LAST_MS, TIME_BYTES, timeParts } from '../../auth/schemes/ra/time.ts';
import { fdh, publicPower } from './numbers.ts';
import type { Carried, Specimen } from './specimen.ts';

/** As many tables as can be drawn side by side, and the rows of each, or the tokens of the pool. */
export const TABLES = 8;
const ROWS = 5;

const TIME = [
  { name: 'year', first: 1970, last: 9999 },
  { name: 'month', first: 1, last: 12 },
  { name: 'day', first: 1, last: 31 },
  { name: 'hour', first: 0, last: 23 },
  { name: 'minute', first: 0, last: 59 },
  { name: 'second', first: 0, last: 59 },
  { name: 'ms', first: 0, last: 999 },
];

/** RSA on k-byte numbers. */
export interface Arithmetic {
  n: Bytes;
  e: number;
  hash(message: Bytes): Bytes;
  root(x: Bytes): Bytes;
  power(x: Bytes): Bytes;
  multiply(a: Bytes, b: Bytes): Bytes;
}

/** One of a signature's factors, or its hash at the receiver. */
export interface Factor {
  kind: 'token' | 'time' | 'field';
  name: string;
  /** Null for the token, and for a field past the end of the message. */
  value: number | null;
  hash: Bytes;
  /** The hash's signature at the sender, and the hash itself at the receiver. */
  number: Bytes;
  /** Of this factor and all before it. */
  product: Bytes;
}

export interface Table {
  size: number;
  /** A few rows around the one that is used. The pool's rows are numbered tokens. */
  rows: { value: number | null; number: Bytes; used: boolean }[];
}

export interface RaWalk {
  kind: 'ra';
  n: Bytes;
  e: number;
  epoch: string[];
  signing: { nonce: Bytes; factors: Factor[]; tables: Partial<Record<number, Table>> };
  checking?: { nonce: Bytes; s: Bytes; hashes: Factor[]; power: Bytes };
  check: Verdict;
}

function realArithmetic({ keys: [keys], params }: Specimen): Arithmetic {
  const { core } = keys!;
  const key = rsaKey(keys!, params as Params);
  const { n, e } = key.publicKey;
  return {
    n,
    e,
    hash: (message) => fdh(core, message, n.length),
    root: (x) => core.rsa.privateOp(key, [x])[0]!,
    power: (x) => publicPower(core, key.publicKey, x),
    multiply: (a, b) => core.bignum.multiply([{ a, b, n }])[0]!,
  };
}

const around = (value: number, first: number, last: number) => {
  const start = Math.max(first, Math.min(value - (ROWS >> 1), last - ROWS + 1));
  return Array.from({ length: ROWS }, (_, i) => start + i);
};

export function raWalk(specimen: Specimen, rsa = realArithmetic(specimen)) {
  const params = specimen.params as Params;
  const { nonceBytes, epochParts } = params;
  const [keys, stream] = [specimen.keys[0]!, specimen.stream!];
  const secrets = secretsOf(keys, params);
  const whole = params.coverage === 'whole';
  const fieldCount = whole ? stream.maxPayloadBytes : Math.ceil(stream.essential.bits / 8);
  const timeCount = TIME.length - epochParts;

  function read({ messages: [payload], authenticator }: Carried): Signed {
    const covered = whole ? payload! : stream.essential.of(payload!);
    return {
      timeMs: Math.min(readUint(authenticator, 0, TIME_BYTES), LAST_MS),
      nonce: authenticator.slice(TIME_BYTES, TIME_BYTES + nonceBytes),
      fields: Array.from({ length: fieldCount }, (_, i) => covered.subarray(i, i + 1)),
    };
  }

  const hashed = (signed: Signed) => factorsOf(keys.core, secrets.salt, epochParts, signed);

  function multiplyOut(signed: Signed, numberOf: (hash: Bytes) => Bytes): Factor[] {
    const labels: Pick<Factor, 'kind' | 'name' | 'value'>[] = [
      { kind: 'token', name: 'token', value: null },
      ...timeParts(signed.timeMs)
        .map((value, i) => ({ kind: 'time' as const, name: TIME[i]!.name, value }))
        .slice(epochParts),
      ...signed.fields.map(([value], i) => ({
        kind: 'field' as const,
        name: `field ${i}`,
        value: value ?? null,
      })),
    ];
    let product: Bytes | undefined;
    return hashed(signed).map(({ message }, i) => {
      const hash = rsa.hash(message());
      const number = numberOf(hash);
      product = product ? rsa.multiply(product, number) : number;
      return { ...labels[i]!, hash, number, product };
    });
  }

  const signed = read(specimen);
  const factors = multiplyOut(signed, (hash) => rsa.root(hash));

  function pool(): Table {
    let taken = specimen.earlier;
    while (taken > 0 && !sameBytes(secrets.nonce(taken), signed.nonce)) taken--;
    const rows = around(taken, 0, Infinity).map((value) => {
      const [token] = hashed({ ...signed, nonce: secrets.nonce(value) });
      return { value, number: rsa.root(rsa.hash(token!.message())), used: value === taken };
    });
    return { size: params.poolTokens, rows };
  }

  function table(i: number): Table {
    const { kind, value: chosen, number } = factors[i]!;
    const { first, last } = kind === 'time' ? TIME[epochParts + i - 1]! : { first: 0, last: 255 };
    if (chosen === null) return { size: last + 1, rows: [{ value: null, number, used: true }] };
    // What is hashed for an entry ends with the low bytes of its value: two of a time, one of a field.
    const own = hashed(signed)[i]!.message();
    const rows = around(chosen, first, last).map((value) => {
      const message = own.with(-1, value & 255);
      if (i <= timeCount) message[message.length - 2] = value >> 8;
      return { value, number: rsa.root(rsa.hash(message)), used: value === chosen };
    });
    return { size: last - first + 1, rows };
  }

  const drawn = [...factors.keys()].filter((i) => i <= TABLES || i === factors.length - 1);
  const tables = Object.fromEntries(drawn.map((i) => [i, i === 0 ? pool() : table(i)]));
  const fixed = {
    kind: 'ra',
    n: rsa.n,
    e: rsa.e,
    epoch: TIME.slice(0, epochParts).map(({ name }) => name),
    signing: { nonce: signed.nonce, factors, tables },
  } as const;

  return (received: Carried, readable = true): RaWalk => {
    const s = received.authenticator.slice(TIME_BYTES + nonceBytes);
    if (!readable) return { ...fixed, check: 'malformed' };
    if (s.length !== rsa.n.length) return { ...fixed, check: 'length' };
    const arrived = read(received);
    const hashes = multiplyOut(arrived, (hash) => hash);
    const power = rsa.power(s);
    let check = sameBytes(power, hashes.at(-1)!.product) ? 'ok' : 'equation';
    if (compare(s, rsa.n) >= 0 || s.every((byte) => byte === 0)) check = 'range';
    if (whole && received.messages[0]!.length > fieldCount) check = 'length';
    return { ...fixed, checking: { nonce: arrived.nonce, s, hashes, power }, check };
  };
}
