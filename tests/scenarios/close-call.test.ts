import { expect, test } from 'vitest';
import { deviceById } from '../../sim/auth/devices/built-in.ts';
import { uncertainParts } from '../../sim/auth/devices/errors.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { observed } from './support.ts';

const resultOf = (scenario) => observed(scenario, { observe: undefined }).result;

/** The winners with each family of estimates at either end of its range, found by running again. */
function winnersWithinError(scenario, { lanes }) {
  const device = deviceById(scenario.device);
  const quotes = lanes.flatMap(({ prices }) => prices);
  const families = new Set(
    quotes.flatMap((quote) => uncertainParts(device, quote)).map(({ family }) => family),
  );
  const trials = [...families].reduce(
    (slow, family) => slow.flatMap((some) => [some, [...some, family]]),
    [[]],
  );
  return trials.map((slow) => {
    const prices = device.prices.map((price) => {
      const [part] = uncertainParts(device, { ...price, origin: 'estimated', count: 1, parts: [price] });
      return part ? { ...price, us: price.us * part.range[slow.includes(part.family) ? 1 : 0] } : price;
    });
    return resultOf({ ...scenario, device: { base: device.id, prices } }).verdict.winner;
  });
}

const station = (device, schemes, keys) => ({
  device,
  schemes,
  durationS: 0.2,
  warmupS: 0.1,
  faultsPerS: 10,
  ...keys,
});
const samples = (device, schemes, keys) => ({
  ...presetById('substation-sv').scenario,
  device,
  schemes,
  durationS: 0.05,
  warmupS: 0.01,
  ...keys,
});

test.each([
  ['two lanes could swap', station('apple-m3', ['ecdsa', 'ed25519']), 'Ed25519 could win'],
  [
    'a late lane could be in time',
    station('raspberry-pi-3', ['ed25519'], { deadlineMs: 1.7 }),
    'Ed25519 could meet the deadline',
  ],
  [
    'the winner could be late',
    station('beagleboard-x15-openssl', ['ed25519'], { deadlineMs: 1.7 }),
    'Ed25519 could miss the deadline',
  ],
  [
    'the winner could be overloaded',
    samples('stm32f446', ['hmac-group']),
    'Group HMAC could miss the deadline',
  ],
  ['the lead is wide', station('apple-m3', ['ed25519', 'rsa']), undefined],
  ['the miss is wide', station('stm32f446', ['ed25519']), undefined],
  [
    'the lead is narrow, but both prices are published',
    station('raspberry-pi-4', [{ id: 'ecdsa', poolTokens: 0 }, 'ed25519']),
    undefined,
  ],
])('the verdict agrees with runs at other prices when %s', (_, scenario, clause) => {
  const result = resultOf(scenario);
  const { close, detail, winner } = result.verdict;
  expect(/It is close: within the error of the estimated prices, (.*?)\./.exec(detail)?.[1]).toBe(clause);
  expect(close).toBe(winnersWithinError(scenario, result).some((other) => other !== winner));
});

test('a published price is no less certain at another speed', () => {
  const schemes = [{ id: 'ecdsa', poolTokens: 0 }, 'ed25519'];
  expect(resultOf(station('raspberry-pi-4', schemes, { deviceSpeed: 2 })).verdict.close).toBe(false);
});

test('a lane that hashes does not win at a speed that the whole range of its estimate rules out', () => {
  const scenario = station('raspberry-pi-4', ['ecdsa', 'lomos']);
  const result = resultOf(scenario);
  expect(winnersWithinError(scenario, result)).toContain(result.verdict.winner);
});
