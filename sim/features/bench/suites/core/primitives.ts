// Single operations. Every implementation of a case gets the same inputs, and must give the same answers.
import { p256 } from '@noble/curves/nist.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { invert } from '@noble/curves/abstract/modular.js';
import type { Core } from '../../../../../wasm/index.ts';
import { sameBytes, type Bytes } from '../../../../base/bytes.ts';
import { checked, type Case } from '../../timing.ts';
import type { Peers, CrtKey } from '../peers.ts';
import { noise, SEED } from '../inputs.ts';

// The RSA private operation in BigInt, doing the same work as the core, for e = 65537.

const WINDOW_BITS = 5;

function crtKey(p: bigint, q: bigint): CrtKey {
  const e = 65537n;
  const d = invert(e, (p - 1n) * (q - 1n));
  return { n: p * q, e, d, p, q, dp: d % (p - 1n), dq: d % (q - 1n), qi: invert(q, p) };
}

/** x^exponent mod prime in fixed windows, with the exponent split beforehand. */
function halfOperation(exponent: bigint, prime: bigint): (x: bigint) => bigint {
  const windows = Array.from(exponent.toString(2 ** WINDOW_BITS), (digit) =>
    parseInt(digit, 2 ** WINDOW_BITS),
  );
  return (x) => {
    const base = x % prime;
    const table = [1n];
    for (let i = 1; i < 2 ** WINDOW_BITS; i++) table.push((table[i - 1]! * base) % prime);
    let result = 1n;
    for (const window of windows) {
      for (let i = 0; i < WINDOW_BITS; i++) result = (result * result) % prime;
      result = (result * table[window]!) % prime;
    }
    return result;
  };
}

/** Uses the CRT, and then checks the result with the public exponent as the core does. */
function bigintOperation({ n, p, q, dp, dq, qi }: CrtKey): (x: bigint) => bigint {
  const [modP, modQ] = [halfOperation(dp, p), halfOperation(dq, q)];
  return (x) => {
    const sq = modQ(x);
    const s = sq + q * (((modP(x) + p - (sq % p)) * qi) % p);
    let power = s;
    for (let i = 0; i < 16; i++) power = (power * power) % n;
    if ((power * s) % n !== x) throw new Error('the BigInt peer failed its fault check');
    return s;
  };
}

const RSA_BYTES = 256;
const SHA256_DIGEST_INFO = hexToBytes('3031300d060960864801650304020105000420');

/** RFC 8017, section 9.2. WebCrypto has no raw private operation, so the others are given what it would sign. */
function pkcs1(message: Bytes): Bytes {
  const tail = concatBytes(Uint8Array.of(0), SHA256_DIGEST_INFO, sha256(message));
  return concatBytes(Uint8Array.of(0, 1), new Uint8Array(RSA_BYTES - 2 - tail.length).fill(0xff), tail);
}

export async function rsaPrivate(core: Core, peers?: Peers): Promise<Case[]> {
  const key = core.rsa.generate(SEED, 8 * RSA_BYTES, 65537);
  const numbers = crtKey(bytesToNumberBE(key.p), bytesToNumberBE(key.q));
  const value = pkcs1(SEED);
  const bigValue = bytesToNumberBE(value);
  const inBigInt = bigintOperation(numbers);
  const right = numberToBytesBE(inBigInt(bigValue), RSA_BYTES);

  const by = (impl: string, run: () => Bytes | bigint | Promise<ArrayBuffer>) =>
    checked<Bytes | bigint | ArrayBuffer>({ id: 'rsa2048.private', impl, batch: 1 }, run, (output) =>
      sameBytes(
        typeof output === 'bigint' ? numberToBytesBE(output, RSA_BYTES) : new Uint8Array(output),
        right,
      ),
    );

  const cases = [
    by('sigscope', () => core.rsa.privateOp(key, [value])[0]!),
    by('bigint', () => inBigInt(bigValue)),
  ];
  if (!peers) return cases;
  const inGmp = peers.gmpWasm.privateOp(numbers);
  const sign = await peers.webCrypto.pkcs1Signer(numbers);
  return [...cases, by('gmp-wasm', () => inGmp(value)), by('webcrypto', () => sign(SEED))];
}

/** The peers have no batch call, so they take the messages one after another. */
export function sha256Of64(core: Core, peers?: Peers): Case[] {
  const messages = noise(1024, 32).map((half) => concatBytes(half, sha256(half)));
  const joined = concatBytes(...messages);
  const right = messages.map((message) => sha256(message));
  const rightJoined = concatBytes(...right);
  const by = (impl: string, hash: (message: Bytes) => Bytes) =>
    checked(
      { id: 'sha256.64', impl, batch: messages.length },
      () => messages.map((message) => hash(message)),
      (digests) => right.every((digest, i) => sameBytes(digest, digests[i]!)),
    );
  return [
    checked(
      { id: 'sha256.64', impl: 'sigscope', batch: messages.length },
      () => core.hash.sha256Batch(joined, 64),
      (digests) => sameBytes(digests, rightJoined),
    ),
    ...(peers ? [by('hash-wasm', peers.hashWasm.sha256)] : []),
    by('noble', sha256),
  ];
}

/** Calls take one message each. A peer's promises are awaited in turn, as in the end-to-end case. */
async function inTurn<Item, Output>(items: Item[], call: (item: Item) => Promise<Output>): Promise<Output[]> {
  const outputs = [];
  for (const item of items) outputs.push(await call(item));
  return outputs;
}

/** The core makes each token as it signs. Every signature is checked by the core's verifier. */
export async function p256Sign(core: Core, peers?: Peers): Promise<Case[]> {
  const key = core.p256.generate(SEED);
  const messages = noise(4, 32);
  const by = (impl: string, run: () => Bytes[] | Promise<ArrayBuffer[]>) =>
    checked<(Bytes | ArrayBuffer)[]>({ id: 'p256.sign', impl, batch: messages.length }, run, (signatures) => {
      const items = messages.map((message, i) => ({ message, signature: new Uint8Array(signatures[i]!) }));
      return core.p256.verify(key.publicKey, items).every((check) => check === 'ok');
    });
  const sign = (message: Bytes) =>
    core.p256.sign(key, [{ token: core.p256.tokens([message])[0]!, message }])[0]!;
  const native = await peers?.webCrypto.p256(key);
  return [
    by('sigscope', () => messages.map(sign)),
    ...(native ? [by('webcrypto', () => inTurn(messages, native.sign))] : []),
  ];
}

/** One signature is valid and one is not. The core's key is prepared, and noble gets its key uncompressed. */
export async function p256Verify(core: Core, peers?: Peers): Promise<Case[]> {
  const key = core.p256.generate(SEED);
  const { point } = key.publicKey;
  const signature = p256.sign(SEED, key.d);
  const messages = [SEED, SEED.subarray(1)];
  const by = (impl: string, run: () => boolean[] | Promise<boolean[]>) =>
    checked(
      { id: 'p256.verify', impl, batch: messages.length },
      run,
      ([good, bad]) => good === true && bad === false,
    );
  const accepts = (message: Bytes) => core.p256.verify(key.publicKey, [{ message, signature }])[0] === 'ok';
  const native = await peers?.webCrypto.p256(key);
  return [
    by('sigscope', () => messages.map(accepts)),
    by('noble', () => messages.map((message) => p256.verify(signature, message, point))),
    ...(native
      ? [by('webcrypto', () => inTurn(messages, (message) => native.verify(message, signature)))]
      : []),
  ];
}

/** Checking a point and filling its table, which comes before a key's first verification. */
export function p256Prepare(core: Core): Case {
  const { point, prepared } = core.p256.generate(SEED).publicKey;
  return checked(
    { id: 'p256.prepare', impl: 'sigscope', batch: 1 },
    () => core.p256.publicKey(point),
    (key) => sameBytes(key.prepared, prepared),
  );
}
