// The papers' devices, and the list of all built-in ones. A figure that a paper gives is entered as it is; every other one is computed
// from such figures, by the rule that stands beside it or in estimates.ts.
import { byId } from '../../base/validate.ts';
import { CURRENT } from './current.ts';
import { withWholeFromCurves } from './derived.ts';
import {
  BEAGLE,
  CORE_I3,
  cubed,
  curveFrom,
  haaArithmetic,
  hashingAt,
  KOBLITZ,
  otherSizes,
  P256,
  RSA2048,
  rsaFrom,
} from './estimates.ts';
import { fittedGpu } from './haa-gpus.ts';
import {
  adHocPaper,
  aggregatePaper,
  DEVICE_CLASSES,
  estimate,
  haaPaper,
  lomosPaper,
  raPaper,
  type Device,
  type Price,
} from './price.ts';

/** HAA's stages at 2048 bits, e = 65537 and 32 factors. No single price per multiplication fits all three. */
const haaStages = (tokenUs: number, signUs: number, verifyUs: number): Price[] => [
  haaPaper('ra.token', RSA2048, tokenUs),
  haaPaper('ra.sign', { ...RSA2048, factors: 32 }, signUs),
  haaPaper('ra.verify', { ...RSA2048, exponent: 65537, factors: 32 }, verifyUs),
];
export const HAA_GPU_MEANS = { server: haaStages(337, 21, 24), tegra: haaStages(3400, 330, 530) };
const SERVER_STAGES = haaStages(337 * 2.91, 21 * 7.67, 24 * 1.28);
const TEGRA_STAGES = haaStages(3400 * 3.09, 330 * 4.16, 530 * 0.86);

const beagleToI3 = BEAGLE.ecdsaVerifyUs / CORE_I3.ecdsaVerifyUs;

const ZAURUS_RSA = [
  [512, 13_700, 1300],
  [704, 32_400, 2500],
  [1024, 78_000, 4300],
  [1536, 251_900, 9700],
  [2240, 731_800, 20_400],
] as const;

/** The paper names only the fields' sizes. These are the standard curves over them. */
const ZAURUS_ECDSA = [
  ['sect113r1', 2800, 7500],
  ['sect131r1', 3800, 11_500],
  ['sect163r2', 5700, KOBLITZ.generalVerifyUs],
  ['sect193r1', 7600, 26_000],
  ['sect233r1', 10_100, 37_300],
] as const;

const onBnCurve = (price: Price): Price => ({ ...price, source: `${price.source}, on a BN curve` });

const HORS = { secrets: 256, revealed: 20, valueBits: 80 };
const TV_HORS = { revealed: 12, perEpoch: 5, valueBits: 48 };

const LISTED: Omit<Device, 'class'>[] = [
  {
    id: 'beagleboard-x15',
    year: 2015,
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
    year: 2002,
    name: 'Sharp Zaurus',
    summary: 'A 206 MHz StrongARM PDA, as in the ad hoc paper.',
    prices: [
      ...ZAURUS_RSA.flatMap(([modulusBits, signUs, verifyUs]) => [
        adHocPaper('rsa.sign', { modulusBits }, signUs),
        adHocPaper('rsa.verify', { modulusBits, exponent: 65537 }, verifyUs),
        ...rsaFrom(modulusBits, signUs, verifyUs, 'as published'),
      ]),
      ...ZAURUS_ECDSA.flatMap(([curve, signUs, verifyUs]) => [
        adHocPaper('ecdsa.sign', { curve, precomputed: false }, signUs),
        adHocPaper('ecdsa.verify', { curve }, verifyUs),
        estimate('curve.fixedBase', { curve }, signUs, 'The published ECDSA signing time'),
        estimate('curve.doubleBase', { curve }, verifyUs, 'The published ECDSA verification time'),
      ]),
      adHocPaper('ecdsa.verify', { curve: 'sect163k1' }, KOBLITZ.verifyUs),
      ...hashingAt(206),
    ],
  },
  {
    id: 'core-i7-q720',
    year: 2009,
    library: 'MIRACL',
    name: 'Core i7 Q720',
    summary: 'A 1.6 GHz laptop running MIRACL, as in the RA paper.',
    prices: [
      raPaper('ra.sign', { modulusBits: 1024, factors: 10 }, 100),
      raPaper('ra.verify', { modulusBits: 1024, exponent: 3, factors: 10 }, 116),
      raPaper('rsa.sign', { modulusBits: 1024 }, 3766),
      raPaper('rsa.verify', { modulusBits: 1024, exponent: 3 }, 26),
      raPaper('ecdsa.sign', { curve: 'secp160r1', precomputed: true }, 26),
      raPaper('ecdsa.verify', { curve: 'secp160r1' }, 1550),
      raPaper('online-offline.sign', { modulusBits: 1024, precomputed: true }, 2),
      raPaper('online-offline.verify', { modulusBits: 1024 }, 1774),
      raPaper('hors.sign', HORS, 1),
      raPaper('hors.verify', HORS, 20),
      raPaper('tv-hors.sign', TV_HORS, 1),
      raPaper('tv-hors.verify', TV_HORS, 685),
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
    year: 2010,
    library: 'OpenSSL',
    name: 'Core i3',
    summary: 'A 2.4 GHz laptop running OpenSSL, as in the aggregate signature paper.',
    prices: [
      aggregatePaper('rsa.sign', RSA2048, CORE_I3.rsaSignUs),
      aggregatePaper('rsa.verify', { ...RSA2048, exponent: 65537 }, CORE_I3.rsaVerifyUs),
      aggregatePaper('lazy-aggregate.sign', RSA2048, 11_900),
      aggregatePaper('lazy-aggregate.verify', { ...RSA2048, exponent: 65537 }, 300),
      aggregatePaper('ecdsa.sign', { ...P256, precomputed: false }, CORE_I3.ecdsaSignUs),
      aggregatePaper('ecdsa.verify', P256, CORE_I3.ecdsaVerifyUs),
      onBnCurve(aggregatePaper('bgls.sign', {}, 1900)),
      onBnCurve({ ...aggregatePaper('bgls.verify', {}, 6600), fixedUs: 18_900 }),
      ...curveFrom(CORE_I3.ecdsaVerifyUs, 'The published ECDSA verification time'),
      ...rsaFrom(2048, CORE_I3.rsaSignUs, CORE_I3.rsaVerifyUs, 'as published'),
      ...hashingAt(2400),
    ],
  },
  {
    id: 'core-i7-5930k',
    year: 2014,
    name: 'Core i7-5930K',
    summary: 'A 3.5 GHz server, as in the HAA paper.',
    prices: [
      ...SERVER_STAGES,
      ...haaArithmetic(337 * 2.91),
      ...curveFrom(1180, 'The published end-to-end time of ECDSA with precomputation'),
      ...hashingAt(3500),
    ],
  },
  {
    id: 'tesla-k40c',
    year: 2013,
    name: 'Tesla K40c',
    summary: 'The HAA server with RA on its GPU, in batches whose fixed cost is fitted.',
    base: 'core-i7-5930k',
    ...fittedGpu(HAA_GPU_MEANS.server, SERVER_STAGES, [32, 224, 900]),
  },
  {
    id: 'tegra-k1',
    year: 2014,
    name: 'Tegra K1',
    summary: 'A 2.3 GHz Cortex-A15 system on a chip for vehicles, as in the HAA paper.',
    prices: [
      ...TEGRA_STAGES,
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
    year: 2014,
    name: 'Tegra K1 GPU',
    summary: 'The Tegra K1 with RA on its GPU, in batches whose fixed cost is fitted.',
    base: 'tegra-k1',
    ...fittedGpu(HAA_GPU_MEANS.tegra, TEGRA_STAGES, [32, 96]),
  },
];

/** The estimates of hashing and RSA on these devices are too rough to compare them with others by. */
const completed = (prices: Price[]) => withWholeFromCurves([...prices, ...otherSizes(prices)]);

export const DEVICES: readonly Device[] = [
  ...LISTED.map((device): Device => ({
    ...device,
    class: 'From the papers',
    prices: device.base === undefined ? completed(device.prices) : device.prices,
  })),
  ...CURRENT,
];

export const DEVICES_BY_CLASS = DEVICE_CLASSES.map((name) => ({
  name,
  devices: DEVICES.filter((device) => device.class === name),
}));

export const deviceById = (id: string): Device => byId(DEVICES, id, 'device');
