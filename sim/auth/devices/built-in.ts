// The papers' devices. A figure that a paper gives is entered as it is; every other one is computed here
// from such figures, by the rule that stands beside it.
import { byId } from '../../engine/validate.ts';
import type { WorkParams } from '../work.ts';
import type { Origin, Price, Profile } from './price.ts';

const priceFrom =
  (origin: Origin, source: string) =>
  (op: string, when: WorkParams, us: number): Price => ({ op, when, us, fixedUs: 0, origin, source });

const lomosPaper = priceFrom('published', 'Esiner et al., LoMoS, IEEE Transactions on Smart Grid 2022');
const raPaper = priceFrom('published', 'Yavuz, Rapid Authentication, IEEE TIFS 2014');
const aggregatePaper = priceFrom('published', 'Brogle, Goldberg and Reyzin, Asiacrypt 2012');
const adHocPaper = priceFrom(
  'published',
  'Digital signatures in multi-hop ad hoc networks (the ad hoc paper)',
);
const haaPaper = priceFrom(
  'published',
  'Hardware-Accelerated Authentication (the HAA paper), mean over a large batch',
);
const estimate = (op: string, when: WorkParams, us: number, rule: string) =>
  priceFrom('estimated', rule)(op, when, us);

const P256 = { curve: 'P-256' };
const RSA2048 = { modulusBits: 2048 };

/** Verifying 32 bits under a tree of height 10 hashes 188 blocks, and proving them copies 112 values. */
const BEAGLE = { mhz: 1500, blockUs: 250 / 188, copyUs: 4 / 112, ecdsaVerifyUs: 2500 };
const CORE_I3 = { rsaSignUs: 11_800, rsaVerifyUs: 300, ecdsaSignUs: 2300, ecdsaVerifyUs: 2800 };

function hashingAt(mhz: number): Price[] {
  const rule = `The BeagleBoard-X15's price, scaled by clock rate from 1500 to ${mhz} MHz`;
  return [
    estimate('sha256.block', {}, (BEAGLE.blockUs * BEAGLE.mhz) / mhz, rule),
    estimate('memory.copy32', {}, (BEAGLE.copyUs * BEAGLE.mhz) / mhz, rule),
  ];
}

function curveFrom(verifyUs: number, rule: string): Price[] {
  const share = CORE_I3.ecdsaSignUs / CORE_I3.ecdsaVerifyUs;
  return [
    estimate('curve.doubleBase', P256, verifyUs, rule),
    estimate(
      'curve.fixedBase',
      P256,
      verifyUs * share,
      `${rule}, times the Core i3's ratio of signing to verifying`,
    ),
  ];
}

function rsaFrom(modulusBits: number, signUs: number, verifyUs: number, rule: string): Price[] {
  return [
    estimate('rsa.private', { modulusBits }, signUs, `RSA signing time: ${rule}`),
    estimate(
      'mod.multiply',
      { modulusBits },
      verifyUs / 17,
      `A seventeenth of RSA verification at e = 65537: ${rule}`,
    ),
  ];
}

/** HAA's three stages, at 2048 bits, e = 65537 and 32 factors. They fit no one price per multiplication. */
const haaStages = (tokenUs: number, signUs: number, verifyUs: number): Price[] => [
  haaPaper('ra.token', RSA2048, tokenUs),
  haaPaper('ra.sign', { ...RSA2048, factors: 32 }, signUs),
  haaPaper('ra.verify', { ...RSA2048, exponent: 65537, factors: 32 }, verifyUs),
];

/** A CRT exponentiation is 2 × 1024 × 1.2 half-size multiplications, each a quarter of a full one. */
const haaArithmetic = (tokenUs: number): Price[] => [
  estimate('rsa.private', RSA2048, tokenUs, 'The published time of one RA token'),
  estimate(
    'mod.multiply',
    RSA2048,
    tokenUs / 614,
    'The published time of one RA token, over its 614 full-size multiplications',
  ),
];

const cubed = (ratio: number) => ratio * ratio * ratio;
const beagleToI3 = BEAGLE.ecdsaVerifyUs / CORE_I3.ecdsaVerifyUs;

const ZAURUS_RSA = [
  [512, 13_700, 1300],
  [704, 32_400, 2500],
  [1024, 78_000, 4300],
  [1536, 251_900, 9700],
  [2240, 731_800, 20_400],
] as const;

export const DEVICES: readonly (Profile & { id: string; summary: string })[] = [
  {
    id: 'beagleboard-x15',
    name: 'BeagleBoard-X15',
    summary: 'One 1.5 GHz Cortex-A15 core, as in the LoMoS paper.',
    prices: [
      lomosPaper('lomos.sign', { bits: 32 }, 4),
      lomosPaper('lomos.verify', { bits: 32 }, 250),
      lomosPaper('ecdsa.sign', { ...P256, precomputed: true }, 25),
      lomosPaper('ecdsa.verify', P256, BEAGLE.ecdsaVerifyUs),
      lomosPaper('hmac.sign', {}, 40),
      lomosPaper('hmac.verify', {}, 40),
      estimate(
        'lomos.leaf',
        {},
        1e6 / (4000 * 26),
        'Set-up is published as sustaining 4000 messages/s of 25 bits, or 26 leaves each',
      ),
      estimate(
        'sha256.block',
        {},
        BEAGLE.blockUs,
        'The published 250 µs to verify 32 bits with LoMoS, over its 188 blocks',
      ),
      estimate(
        'memory.copy32',
        {},
        BEAGLE.copyUs,
        'The published 4 µs to prove 32 bits with LoMoS, over its 112 values',
      ),
      ...curveFrom(BEAGLE.ecdsaVerifyUs, 'The published ECDSA verification time'),
      ...rsaFrom(
        2048,
        CORE_I3.rsaSignUs * beagleToI3,
        CORE_I3.rsaVerifyUs * beagleToI3,
        "the Core i3's, scaled by the two devices' ECDSA verification times",
      ),
    ],
  },
  {
    id: 'zaurus',
    name: 'Sharp Zaurus',
    summary: 'A 206 MHz StrongARM PDA, as in the ad hoc paper.',
    prices: [
      ...ZAURUS_RSA.flatMap(([modulusBits, signUs, verifyUs]) => [
        adHocPaper('rsa.sign', { modulusBits }, signUs),
        adHocPaper('rsa.verify', { modulusBits, exponent: 65537 }, verifyUs),
        ...rsaFrom(modulusBits, signUs, verifyUs, 'as published'),
      ]),
      estimate(
        'curve.fixedBase',
        P256,
        10_100 * cubed(256 / 233),
        'Published ECDSA signing on a 233-bit binary curve, scaled by the cube of the size',
      ),
      estimate(
        'curve.doubleBase',
        P256,
        37_300 * cubed(256 / 233),
        'Published ECDSA verification on a 233-bit binary curve, scaled by the cube of the size',
      ),
      ...hashingAt(206),
    ],
  },
  {
    id: 'core-i7-q720',
    name: 'Core i7 Q720',
    summary: 'A 1.6 GHz laptop running MIRACL, as in the RA paper.',
    prices: [
      raPaper('ra.sign', { modulusBits: 1024, factors: 10 }, 100),
      raPaper('ra.verify', { modulusBits: 1024, exponent: 3, factors: 10 }, 116),
      raPaper('rsa.sign', { modulusBits: 1024 }, 3766),
      raPaper('rsa.verify', { modulusBits: 1024, exponent: 3 }, 26),
      estimate('rsa.private', { modulusBits: 1024 }, 3766, 'The published RSA signing time'),
      estimate(
        'mod.multiply',
        { modulusBits: 1024 },
        100 / 10,
        "The published RA signing time, over the paper's ten multiplications",
      ),
      ...curveFrom(
        1550 * cubed(256 / 160),
        'Published ECDSA verification at 160 bits, scaled by the cube of the size',
      ),
      ...hashingAt(1600),
    ],
  },
  {
    id: 'core-i3',
    name: 'Core i3',
    summary: 'A 2.4 GHz laptop running OpenSSL, as in the aggregate signature paper.',
    prices: [
      aggregatePaper('rsa.sign', RSA2048, CORE_I3.rsaSignUs),
      aggregatePaper('rsa.verify', { ...RSA2048, exponent: 65537 }, CORE_I3.rsaVerifyUs),
      aggregatePaper('lazy-aggregate.sign', RSA2048, 11_900),
      aggregatePaper('lazy-aggregate.verify', { ...RSA2048, exponent: 65537 }, 300),
      aggregatePaper('ecdsa.sign', { ...P256, precomputed: false }, CORE_I3.ecdsaSignUs),
      aggregatePaper('ecdsa.verify', P256, CORE_I3.ecdsaVerifyUs),
      ...curveFrom(CORE_I3.ecdsaVerifyUs, 'The published ECDSA verification time'),
      ...rsaFrom(2048, CORE_I3.rsaSignUs, CORE_I3.rsaVerifyUs, 'as published'),
      ...hashingAt(2400),
    ],
  },
  {
    id: 'core-i7-5930k',
    name: 'Core i7-5930K',
    summary: 'A 3.5 GHz server, as in the HAA paper.',
    prices: [
      ...haaStages(337 * 2.91, 21 * 7.67, 24 * 1.28),
      ...haaArithmetic(337 * 2.91),
      ...curveFrom(1180, 'The published end-to-end time of ECDSA with precomputation'),
      ...hashingAt(3500),
    ],
  },
  {
    id: 'tesla-k40c',
    name: 'Tesla K40c',
    summary: 'The HAA server with RA on its GPU, at the rate of full batches. Other work stays on the CPU.',
    base: 'core-i7-5930k',
    prices: haaStages(337, 21, 24),
  },
  {
    id: 'tegra-k1',
    name: 'Tegra K1',
    summary: 'A 2.3 GHz Cortex-A15 system on a chip for vehicles, as in the HAA paper.',
    prices: [
      ...haaStages(3400 * 3.09, 330 * 4.16, 530 * 0.86),
      ...haaArithmetic(3400 * 3.09),
      ...curveFrom(
        (BEAGLE.ecdsaVerifyUs * BEAGLE.mhz) / 2300,
        "The BeagleBoard-X15's ECDSA verification, scaled by clock rate",
      ),
      ...hashingAt(2300),
    ],
  },
  {
    id: 'tegra-k1-gpu',
    name: 'Tegra K1 GPU',
    summary: 'The Tegra K1 with RA on its GPU, at the rate of full batches. Other work stays on the CPU.',
    base: 'tegra-k1',
    prices: haaStages(3400, 330, 530),
  },
];

export const deviceById = (id: string): Profile => byId(DEVICES, id, 'device');
