// Follows a Rapid Authentication signature factor by factor.
import { concatBytes } from '@noble/hashes/utils.js';
import { compare } from '../../../shaders/integers.ts';
import { readUint, sameBytes, type Bytes } from '../../base/bytes.ts';
import type { VerifyStatus } from '../../auth/protocol.ts';
import { rsaKey } from '../../auth/keys/rsa-key.ts';
import { fieldsFor, TEMPLATES_KEPT } from '../../auth/schemes/ra/fields.ts';
import { factorsOf, secretsOf, type RaParams, type RaSigned } from '../../auth/schemes/ra/signer.ts';
import { preambleOf, LAST_MS, timeParts, TIME_BYTES, type Preamble } from '../../auth/schemes/ra/preamble.ts';
import { publicPower, type Carried, type Specimen } from './specimen.ts';
import type { Core } from '../../../wasm/index.ts';
import { fdh } from '../../auth/attacks/adversaries/rsa.ts';

/** How many tables can be drawn side by side, and how many rows each table and the pool show. */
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
interface Arithmetic {
  n: Bytes;
  e: number;
  hash(message: Bytes): Bytes;
  root(x: Bytes): Bytes;
  power(x: Bytes): Bytes;
  multiply(a: Bytes, b: Bytes): Bytes;
}

/** One of a signature's factors, or its hash at the receiver. */
export interface Factor {
  kind: 'token' | 'time' | 'template' | 'field';
  name: string;
  /** Null for the token, and for a field past the end of the message. For a template, its hash's first three bytes. */
  value: number | null;
  hash: Bytes;
  /** The hash's signature at the sender, and the hash itself at the receiver. */
  number: Bytes;
  /** The product of this factor and all the factors before it. */
  product: Bytes;
}

type Label = Pick<Factor, 'kind' | 'name' | 'value'>;
type Read = RaSigned & Preamble;

export interface TokenTable {
  size: number;
  /** A few rows around the one that is used. The pool's rows are numbered tokens. */
  rows: { value: number | null; number: Bytes; used: boolean }[];
}

export interface RaWalk {
  kind: 'ra';
  n: Bytes;
  e: number;
  epoch: string[];
  /** What the fields of the signed message are made from. */
  signs: 'code' | 'digest' | 'bytes';
  /** Whether the receiver in this lane checks templates, and static fields, before it does the arithmetic. */
  hasTemplates: boolean;
  hasStaticFields: boolean;
  signing: { nonce: Bytes; factors: Factor[]; tables: Partial<Record<number, TokenTable>> };
  checking?: { nonce: Bytes; s: Bytes; hashes: Factor[]; power: Bytes };
  check: VerifyStatus;
}

function realArithmetic({ keys: [keys], params }: Specimen): Arithmetic {
  const { core } = keys!;
  const key = rsaKey(keys!, params as RaParams);
  const { n, e } = key.publicKey;
  return {
    n,
    e,
    hash: (message) => fdh(message, n.length),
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
  const params = specimen.params as RaParams;
  const { nonceBytes, epochParts } = params;
  const [keys, stream] = [specimen.keys[0]!, specimen.stream!];
  const secrets = secretsOf(keys, params);
  const fields = fieldsFor(params, stream);
  const preamble = preambleOf(fields);
  const sAt = preamble.size + nonceBytes;
  const timeCount = TIME.length - epochParts;

  function read({ messages: [payload], authenticator }: Carried): Read {
    const { timeMs, short } = preamble.read(authenticator)!;
    return {
      timeMs: Math.min(timeMs, LAST_MS),
      short,
      nonce: authenticator.slice(preamble.size, sAt),
      fields: fields.of(payload!, short),
    };
  }

  function fieldLabel(field: Bytes, i: number, short: boolean): Label {
    if (short && i === 0) return { kind: 'template', name: 'template', value: readUint(field, 0, 3) };
    const name = short ? `code ${i - 1}` : `${fields.isHashed ? 'digest' : 'field'} ${i}`;
    return { kind: 'field', name, value: field[0] ?? null };
  }

  const hashed = (signed: RaSigned) => factorsOf(keys.core, secrets.salt, epochParts, signed);

  function multiplyOut(signed: Read, numberOf: (hash: Bytes) => Bytes): Factor[] {
    const labels: Label[] = [
      { kind: 'token', name: 'token', value: null },
      ...timeParts(signed.timeMs)
        .map((value, i) => ({ kind: 'time' as const, name: TIME[i]!.name, value }))
        .slice(epochParts),
      ...signed.fields.map((field, i) => fieldLabel(field, i, signed.short)),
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

  function pool(): TokenTable {
    let taken = specimen.earlier;
    while (taken > 0 && !sameBytes(secrets.nonce(taken), signed.nonce)) taken--;
    const rows = around(taken, 0, Infinity).map((value) => {
      const [token] = hashed({ ...signed, nonce: secrets.nonce(value) });
      return { value, number: rsa.root(rsa.hash(token!.message())), used: value === taken };
    });
    return { size: params.poolTokens, rows };
  }

  function table(i: number): TokenTable {
    const { kind, value: chosen, number } = factors[i]!;
    if (kind === 'template') return { size: TEMPLATES_KEPT, rows: [{ value: chosen, number, used: true }] };
    const { first, last } = kind === 'time' ? TIME[epochParts + i - 1]! : { first: 0, last: 255 };
    if (chosen === null) return { size: last + 1, rows: [{ value: null, number, used: true }] };
    // An entry's hash input ends with its value, in two bytes for a part of the time and in one byte for a field.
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
    signs: signed.short ? 'code' : fields.isHashed ? 'digest' : 'bytes',
    hasTemplates: fields.layout !== undefined,
    hasStaticFields: fields.staticFields.length > 0,
    signing: { nonce: signed.nonce, factors, tables },
  } as const;

  return (received: Carried, verdict?: VerifyStatus): RaWalk => {
    const header = preamble.read(received.authenticator);
    const s = received.authenticator.slice(sAt);
    if (verdict === 'malformed') return { ...fixed, check: verdict };
    if (!header || s.length !== rsa.n.length) return { ...fixed, check: 'length' };
    const refusal = fields.refusal(received.messages[0]!, header.short);
    if (refusal) return { ...fixed, check: refusal };
    const arrived = read(received);
    const hashes = multiplyOut(arrived, (hash) => hash);
    const power = rsa.power(s);
    let check = sameBytes(power, hashes.at(-1)!.product) ? 'ok' : 'equation';
    if (header.timeMs > LAST_MS || compare(s, rsa.n) >= 0 || s.every((byte) => byte === 0)) check = 'range';
    return { ...fixed, checking: { nonce: arrived.nonce, s, hashes, power }, check };
  };
}

// RA modulo 187 can be checked by hand. The core takes no modulus so small, so the walk-through also verifies it.

/** 3 · 107 = 2 · 160 + 1. */
export const TOY = { p: 11, q: 17, e: 3, d: 107 };
const N = TOY.p * TOY.q;
/** Only the millisecond has a table, which keeps the product short. */
const PARAMS = { modulusBits: 8, exponent: TOY.e, nonceBytes: 1, epochParts: 6 };

/** Hashes are coprime to n, because a hash that shared a factor with n would hide changes in the other hashes. */
const UNITS = Array.from({ length: N }, (_, x) => x).filter((x) => x % TOY.p !== 0 && x % TOY.q !== 0);

const power = ([x]: Bytes, exponent: number) =>
  Uint8Array.of(Number(BigInt(x!) ** BigInt(exponent) % BigInt(N)));

const toyArithmetic = (core: Core): Arithmetic => ({
  n: Uint8Array.of(N),
  e: TOY.e,
  hash: (message) => Uint8Array.of(UNITS[readUint(core.hash.sha256(message), 0, 4) % UNITS.length]!),
  root: (x) => power(x, TOY.d),
  power: (x) => power(x, TOY.e),
  multiply: ([a], [b]) => Uint8Array.of((a! * b!) % N),
});

/** Signs the same message at the same time with the toy key. The nonce and s are one byte each. */
export function toyRa(real: Specimen) {
  const head = real.authenticator.slice(0, TIME_BYTES + PARAMS.nonceBytes);
  const unsigned = { ...real, params: { ...real.params, ...PARAMS }, authenticator: head };
  const walk = raWalk(unsigned, toyArithmetic(real.keys[0]!.core));
  const s = walk(unsigned).signing.factors.at(-1)!.product;
  const specimen: Specimen = {
    ...unsigned,
    authenticator: concatBytes(head, s),
    judge: (carried) => walk(carried).check,
  };
  return { specimen, walk };
}
