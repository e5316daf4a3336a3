// RA modulo 187, to be checked by hand. The core takes no modulus so small, so here the walk is its own verifier.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Core } from '../../../wasm/index.ts';
import { readUint, type Bytes } from '../../base/bytes.ts';
import { TIME_BYTES } from '../../auth/schemes/ra/time.ts';
import { raWalk, type Arithmetic } from './ra.ts';
import type { Specimen } from './specimen.ts';

/** 3 · 107 = 2 · 160 + 1. */
export const TOY = { p: 11, q: 17, e: 3, d: 107 };
const N = TOY.p * TOY.q;
/** Only the millisecond has a table, which keeps the product short. */
const PARAMS = { modulusBits: 8, exponent: TOY.e, nonceBytes: 1, epochParts: 6 };

/** A hash that shared a factor with n would swallow the others' differences. */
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

/** The same message at the same time, with a nonce and an s of one byte each. */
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
