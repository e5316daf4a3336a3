import { expect, test } from 'vitest';
import { forecastStudy } from './forecast-study.ts';
import { observed } from './support.ts';

const run = (keys) => observed(keys, { observe: undefined }).result;

test.each([
  ['tokens', { schemes: ['ra'], faultsPerS: 70 }],
  ['leaves', { schemes: [{ id: 'lomos', height: 12, trees: 3 }], pricesUs: { 'lomos.leaf': 2000 } }],
])('a short run that is on time foretells when its %s run out, and does not win', (units, keys) => {
  const { lanes, verdict } = run({ deadlineMs: 10, ...keys });
  const [{ outcomes, expected, runsDryAtS, notices }] = lanes;
  expect(outcomes.onTime).toBe(expected);
  expect(notices['reserve-dry']).toBeUndefined();
  expect(verdict.winner).toBeNull();
  expect(verdict.headline).toMatch(/, but at these rates it runs dry after [\d.]+ s\.$/);
  expect(verdict.detail).toContain(units);

  const [long] = run({ deadlineMs: 10, ...keys, durationS: 2 * runsDryAtS }).lanes;
  expect(long.notices['reserve-dry']).toBeGreaterThan(0);
  expect(runsDryAtS / long.runsDryAtS).toBeGreaterThan(0.7);
  expect(runsDryAtS / long.runsDryAtS).toBeLessThan(1.4);
});

test('reserves that keep up give null, even after a storm just before the end', () => {
  const { lanes } = run({ interventions: [{ atS: 2.95, kind: 'storm' }] });
  expect(lanes.map(({ runsDryAtS }) => runsDryAtS)).toEqual([null, null, null, null, null]);
});

test('a reserve that empties during the run gives the time of the first message that finds it so', () => {
  const { result, seen } = observed({ schemes: [{ id: 'ra', poolTokens: 4 }], faultsPerS: 70, durationS: 1 });
  const waited = seen[0].filter(({ type, delivery }) => type === 'delivery' && delivery.phases?.wait > 2e6);
  const [{ runsDryAtS }] = result.lanes;
  expect(runsDryAtS).toBeGreaterThan(0);
  expect(runsDryAtS).toBeLessThanOrEqual(waited[0].delivery.settledAt / 1e9);
  expect(result.verdict.headline).toContain('its tokens run out after');
});

test('over random scenarios, most forecasts agree with a long run', { tags: 'slow' }, () => {
  const { counts } = forecastStudy(12, 1);
  expect(counts['rightly dry']).toBeGreaterThanOrEqual(2);
  expect(counts['rightly null']).toBeGreaterThanOrEqual(2);
  expect(counts['false alarm'] + counts.missed).toBeLessThanOrEqual(1);
});
