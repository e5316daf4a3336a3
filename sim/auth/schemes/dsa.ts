// DSA (FIPS 186-4) with SHA-256, a p of 3072 bits and a q of 256, as the LoMoS paper compares it. Departure:
// the domain parameters are fixed, and were not made by the standard's procedure.
import { z } from 'zod';
import { fieldBytes, GROUPS } from '../keys/groups.ts';
import { defineScheme } from '../scheme.ts';
import { hexOf } from '../transcripts/transcript-format.ts';
import { combPower } from '../work.ts';
import { dsaFamily, tokenParams, type Setting } from './dsa-family.ts';

const group = 'dsa-3072';
const { fieldBits, scalarBytes } = GROUPS[group];

const setting: Setting = {
  group,
  family: 'dsa',
  reported: {},
  fixedBase: combPower(1, 8 * scalarBytes, fieldBits),
  doubleBase: combPower(2, 8 * scalarBytes, fieldBits),
  publicKeyBytes: fieldBytes(group),
};

export const dsa = defineScheme({
  id: 'dsa',
  name: 'DSA',
  summary: 'DSA modulo a 3072-bit prime. Precomputed tokens make signing quick; verifying stays slow.',
  color: '#9b438f',
  params: z.strictObject(tokenParams),
  priced: { 'dsa.token': [], 'dsa.sign': ['precomputed'], 'dsa.verify': [] },
  detail: () => `${fieldBits} bits`,
  ...dsaFamily(() => setting, 'y', hexOf(setting.publicKeyBytes)),
});
