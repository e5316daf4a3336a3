// Predicts each published figure of the current devices without it, as if the rest were a user's profile.
import { readFileSync } from 'node:fs';
import { median, quantile, rollup } from 'd3-array';
import { expect, test } from 'vitest';
import { factorOf } from '../../sim/auth/devices/derived.ts';
import { ESTIMATE_ERRORS, familyOf } from '../../sim/auth/devices/errors.ts';
import { HASH_CALLS_PER_BLOCK } from '../../sim/auth/devices/estimates.ts';
import { quote } from '../../sim/auth/devices/price-list.ts';
import { PUBLISHED } from '../../sim/auth/devices/published.ts';
import { withEstimates } from '../../sim/auth/devices/similar.ts';
import {
  gmacBlocks,
  hashBlocks,
  hmacHashing,
  operation,
  rsaPrivate,
  rsaPublic,
} from '../../sim/auth/work.ts';
import { loadCore } from '../../wasm/index.ts';

const core = await loadCore();

const schemeOf = ({ op }) => op.split('.')[0];

const PARTS = {
  'rsa.sign': ({ modulusBits }) => [rsaPrivate(modulusBits)],
  'rsa.verify': ({ modulusBits, exponent }) => rsaPublic(modulusBits, exponent),
  'ecdsa.sign': ({ curve }) => [operation('curve.fixedBase', { curve }, [])],
  'ecdsa.verify': ({ curve }) => [operation('curve.doubleBase', { curve }, [])],
};

/**
 * SLH-DSA signs by building `forests` trees of secrets and `layers` trees of Winternitz keys (FIPS 205). Each hash has a
 * block for the public seed and one for its input, apart from the one of 11 blocks that joins a key's 35 chains.
 */
const TREES = {
  'SHA2-128s': { forests: 14, secrets: 4096, layers: 7, keys: 512 },
  'SHA2-128f': { forests: 33, secrets: 64, layers: 22, keys: 8 },
};
const treeBlocks = ({ forests, secrets, layers, keys }) =>
  2 * forests * (3 * secrets - 1) + layers * (keys * (2 * 35 * 16 + 11) + 2 * (keys - 1));

const GMAC_BYTES = 1024;

function predictionsOf({ name, prices: all }, figure) {
  const { op, when, us } = figure;
  // Few profiles have SLH-DSA's times, and they would give away the rate of hashing, so they predict only each other.
  const prices = all.filter((price) => schemeOf(price) !== 'slh-dsa' || schemeOf(figure) === 'slh-dsa');
  const from = (kept, work) =>
    kept.length > 0
      ? quote(withEstimates(core, { version: 1, name, prices: kept }, name), work).us
      : undefined;
  const related = prices.filter((price) => price !== figure && schemeOf(price) === schemeOf(figure));
  const others = prices.filter((price) => schemeOf(price) !== schemeOf(figure));
  const hash = prices.filter((price) => price.op === 'sha256.block');
  const asHashing = () => ({
    op: 'sha256.block',
    basis: 'related',
    ratio: from(hash, hashBlocks(treeBlocks(TREES[when.set]))) / us,
  });
  if (op === 'gmac.block')
    return [
      {
        op,
        basis: 'unrelated',
        ratio: from(others, hmacHashing(GMAC_BYTES)) / (us * gmacBlocks(GMAC_BYTES)),
      },
    ];
  const work = operation(op, when, PARTS[op]?.(when) ?? []);
  return [
    ...(related.length > 0
      ? [{ op, basis: 'related', ratio: from([...related, ...others], work) / us }]
      : []),
    { op, basis: 'unrelated', ratio: from(others, work) / us },
    ...(op === 'slh-dsa.sign' ? [asHashing()] : []),
  ];
}

/** `ratio` is the prediction over the published figure. A figure with nothing to predict it from has none. */
const leftOut = () =>
  Object.values(PUBLISHED)
    .flatMap((device) =>
      device.prices.flatMap((figure) => predictionsOf(device, figure).map((one) => ({ figure, ...one }))),
    )
    .filter(({ ratio }) => !Number.isNaN(ratio));

const NAMES = {
  hashing: 'Hashing',
  modular: 'RSA',
  curves: 'ECDSA',
  ed25519: 'Ed25519',
  'ml-dsa': 'ML-DSA',
  falcon: 'Falcon',
  'slh-dsa': 'SLH-DSA',
  gmac: 'GMAC as HMAC',
};

const medianError = (some) => Math.round(100 * (median(some, ({ ratio }) => factorOf(ratio)) - 1));
const rangeOf = (some) =>
  [0.1, 0.9].map((p) => Number(quantile(some, p, ({ ratio }) => 1 / ratio).toPrecision(2)));

test('the verdict and the manual have the errors of the left-out predictions', { tags: 'slow' }, () => {
  const all = leftOut();
  const by = (summary) =>
    Object.fromEntries(
      rollup(
        all,
        (some) => Object.fromEntries(rollup(some, summary, ({ basis }) => basis)),
        ({ op }) => (op === 'gmac.block' ? 'gmac' : familyOf(op)),
      ),
    );
  expect(ESTIMATE_ERRORS).toEqual(by(rangeOf));
  expect(HASH_CALLS_PER_BLOCK).toBeCloseTo(by(medianError).hashing.related / 100, 1);

  const manual = readFileSync('docs/reference/devices.md', 'utf8').replace(/\s+/g, ' ');
  const cells = by((some) => `${some.length} | ${medianError(some)}% | ${rangeOf(some).join(' to ')}`);
  for (const [family, { related = '| |', unrelated }] of Object.entries(cells))
    expect.soft(manual).toContain(`| ${NAMES[family]} | ${related} | ${unrelated} |`);

  // A figure's first prediction is the one from all the device's other figures.
  const alone = [
    ...rollup(
      all,
      ([first]) => first,
      ({ figure }) => figure,
    ).values(),
  ];
  const unrelated = all.filter(({ basis }) => basis === 'unrelated');
  expect(medianError(alone)).toBeLessThan(30);
  expect.soft(manual).toContain(`${alone.length} figures is ${medianError(alone)}%`);
  expect.soft(manual).toContain(`left out with it, it is ${medianError(unrelated)}%`);
});
