// ECDSA (FIPS 186) with SHA-256, on prime curves and on the ad hoc paper's binary ones.
import { z } from 'zod';
import { choice } from '../../base/parameter.ts';
import { BINARY_CURVES, fieldBytes, PRIME_CURVES, type Curve } from '../keys/groups.ts';
import { defineScheme } from '../scheme.ts';
import { hex } from '../transcripts/transcript-format.ts';
import { operation } from '../work.ts';
import { dsaFamily, tokenParams, type Setting } from './dsa-family.ts';

const on = (curve: Curve): Setting => ({
  group: curve,
  family: 'ecdsa',
  reported: { curve },
  fixedBase: [operation('curve.fixedBase', { curve }, [])],
  doubleBase: [operation('curve.doubleBase', { curve }, [])],
  // A certificate carries the point compressed.
  publicKeyBytes: 1 + fieldBytes(curve),
});

function onCurves(curves: readonly Curve[], usual: Curve, description: string) {
  const params = z.strictObject({
    curve: choice(curves, { title: 'Curve', default: usual, description }),
    ...tokenParams,
  });
  type Params = z.output<typeof params>;
  return {
    ...dsaFamily(({ curve }: Params) => on(curve), 'point', hex),
    params,
    priced: { 'ecdsa.token': ['curve'], 'ecdsa.sign': ['curve', 'precomputed'], 'ecdsa.verify': ['curve'] },
    detail: ({ curve }: Params) => curve,
  };
}

export const ecdsa = defineScheme({
  id: 'ecdsa',
  name: 'ECDSA',
  summary: 'ECDSA on a prime curve. Precomputed tokens make signing quick; verifying stays slow.',
  color: '#d55e00',
  ...onCurves(PRIME_CURVES, 'P-256', 'The elliptic curve. secp160r1 is here for the RA paper.'),
});

export const ecdsaBinary = defineScheme({
  id: 'ecdsa-binary',
  name: 'Binary ECDSA',
  summary: 'ECDSA on the ad hoc paper’s curves over GF(2^m), from 113 to 233 bits.',
  color: '#a38244',
  ...onCurves(
    BINARY_CURVES,
    'sect163r2',
    'The elliptic curve, named for the bits of its field. sect163k1 is a Koblitz curve.',
  ),
});
