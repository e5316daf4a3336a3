// One bit of a stored CRT exponent flips while a token is made. The core checks every private operation, so this file
// models a signer that omits the check and suffers the same fault.
import { invert, mod, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, numberToBytesBE, numberToBytesLE } from '@noble/curves/utils.js';
import { concatBytes } from '@noble/hashes/utils.js';
import type { RsaPrivateKey } from '../../../wasm/index.ts';
import { readUint, sameBytes, type Bytes } from '../../base/bytes.ts';
import { factorsOf, multiplied, secretsOf } from '../schemes/ra/signer.ts';
import { factorByFault, productOfHashes } from './adversaries/rsa.ts';
import { command, RA } from './ra-commands.ts';
import { cell, inHex, judged, row, type Staging } from './trial.ts';

const exponentFor = (key: RsaPrivateKey, prime: Bytes) =>
  invert(BigInt(key.publicKey.e), bytesToNumberBE(prime) - 1n);

/** x^d by Garner's formula, with no check. */
function uncheckedPower(key: RsaPrivateKey, x: bigint, flipped: number): Bytes {
  const [p, q] = [bytesToNumberBE(key.p), bytesToNumberBE(key.q)];
  const halfP = pow(x % p, exponentFor(key, key.p) ^ (1n << BigInt(flipped)), p);
  const halfQ = pow(x % q, exponentFor(key, key.q), q);
  return numberToBytesBE(halfQ + q * mod((halfP - halfQ) * invert(q, p), p), key.publicKey.n.length);
}

/** The key as the core holds it, with the same bit flipped. */
function damaged(key: RsaPrivateKey, flipped: number): RsaPrivateKey {
  const exponent = numberToBytesLE(exponentFor(key, key.p), key.p.length);
  const prepared = key.prepared.slice();
  const at = prepared.findIndex((_, i) => sameBytes(exponent, prepared.subarray(i, i + exponent.length)));
  prepared[at + (flipped >> 3)]! ^= 1 << (flipped & 7);
  return { ...key, prepared };
}

/** Undefined if the core withholds the result. */
function checked(make: () => Bytes): Bytes | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return undefined;
  }
}

export const crtFault: Staging = ({ core, keys, defended }) => {
  const secrets = secretsOf(keys, RA);
  const [key, nonce] = [secrets.key(), secrets.nonce(0)];
  const { n } = key.publicKey;
  const wanted = command(9, 'open', 'every bay');
  const factors = factorsOf(core, secrets.salt, RA.epochParts, { ...command(0, 'close', 'bay 1'), nonce });
  const token = factors[0]!;
  const flipped = readUint(keys.secret('fault'), 0, 2) % (RA.modulusBits / 4);
  const faulty = defended
    ? checked(() => token.make(damaged(key, flipped)))
    : uncheckedPower(key, productOfHashes([token.message()], n), flipped);
  const entries = factors.slice(1).map(({ make }) => make(key));
  const s = multiplied(core, key, nonce, [faulty ?? token.make(key), ...entries]).subarray(nonce.length);

  const hashed = (list: typeof factors) => list.map(({ message }) => message());
  const { difference, divisor, isFactor, forgery } = factorByFault(
    key.publicKey,
    { hashed: hashed(factors), s },
    hashed(factorsOf(core, secrets.salt, RA.epochParts, { ...wanted, nonce })),
  );
  const halves = (label: string, wrong: boolean) =>
    row(
      label,
      cell(`mod p: ${wrong ? 'wrong' : 'right'}`, wrong ? 'false' : 'good'),
      cell('mod q: right', 'good'),
    );
  return judged(
    secrets.verify(wanted, concatBytes(nonce, forgery)),
    defended ? 'fault check on' : 'fault check off',
    [
      {
        from: 'sender',
        title: 'A bit flips',
        text: `A token is computed in two halves, mod p and mod q. A glitch flips bit ${flipped} of the exponent for p. ${faulty ? 'Nothing checks the result.' : 'The C core raises its result to e, finds it wrong and withholds it, and the token is made again.'}`,
        picture: [halves('token', true), ...(faulty ? [] : [halves('made again', false)])],
      },
      {
        from: 'sender',
        to: 'receiver',
        title: 'Close bay 1',
        text: 'The token goes into the next signature, and whatever is wrong with it goes too.',
        picture: [halves('s', faulty !== undefined)],
        values: inHex({ s, n }),
      },
      {
        from: 'adversary',
        title: 'Take a gcd',
        text: 'Where a half is right, its prime divides s^e minus the product of the hashes. If just one is, Euclid’s algorithm finds that prime at once.',
        picture: [
          row('s^e − hashes', cell(isFactor ? 'a multiple of q, but not of p' : '0')),
          row('gcd with n', isFactor ? cell('q', 'false') : cell('n itself')),
        ],
        values: inHex({ 's^e − hashes': difference, gcd: divisor }),
      },
      {
        from: 'adversary',
        to: 'receiver',
        title: 'Open every bay',
        text: isFactor
          ? 'From q come p = n / q and the private exponent d. The adversary signs a command of its own.'
          : 'It has learnt nothing, so the best it can do is put the old signature on a command of its own.',
        picture: [row('forgery', cell(isFactor ? '(product of its hashes)^d' : 's', 'false'))],
        values: inHex({ forgery }),
      },
    ],
    {
      accepted: 'One faulty signature gave away the whole private key. The adversary can now sign anything.',
      refused:
        'The wrong token never left the signer. Checking costs one public operation, and is done offline.',
    },
  );
};
