import { expect, test } from 'vitest';
import { parseRequirement } from '../../sim/features/conditions/requirement.ts';
import { kindTables } from '../../sim/features/report/tables.ts';
import { KINDS } from '../../sim/kinds/index.ts';
import { COMMON_METRICS } from '../../sim/run/metrics.ts';
import { Run } from '../../sim/run/run.ts';
import { metricNamed } from '../../sim/scenarios/metrics.ts';
import { observed, setupOf } from './support.ts';

/** The dotted paths of all the numbers and nulls outside lists. */
const pathsIn = (group, prefix = '') =>
  Object.entries(group).flatMap(([key, value]) => {
    if (typeof value === 'number' || value === null) return prefix + key;
    return typeof value === 'object' && !Array.isArray(value) ? pathsIn(value, `${prefix}${key}.`) : [];
  });

const NOT_METRICS = /^(coveredBits|securityBits|dominantPhase|caution|forgeableBy|certificate|cannotWin)$/;

test.each(KINDS)('the metrics of $id are the numbers in its results', (kind) => {
  const result = new Run(setupOf({ kind: kind.id, schemes: ['none'] })).result();
  const declared = [...COMMON_METRICS, ...kind.metrics];
  const stored = declared.filter((one) => !one.compute).map(({ id }) => id);
  expect(stored).toEqual(pathsIn(result.lanes[0]).filter((path) => !NOT_METRICS.test(path)));
  // Two kinds may share an id only if they mean the same by it.
  for (const one of declared) expect(one).toMatchObject(metricNamed(one.id));
  for (const { columns, rows } of kindTables(result)) expect(rows[0]).toHaveLength(columns.length);
});

test('a rate is not taken for a time, whether or not a metric declares it', () => {
  expect(['reserve.neededPerS', 'faultsPerS'].map((id) => metricNamed(id).unit)).toEqual(['per s', 'per s']);
});

test('a requirement takes any metric, and a time in any unit', () => {
  const { result } = observed({ durationS: 0.3, schemes: ['hmac'] });
  const breaches = (condition) => parseRequirement(condition, result)(result.lanes);
  expect(
    ['onTimeRatio=1', 'runsDryAtS>60s', 'latencyUs.max<1s', 'coveredBits>=64'].flatMap(breaches),
  ).toEqual([]);
  expect(breaches('onTimeRatio<1')).toEqual([expect.stringContaining('onTimeRatio is 1')]);
  expect(() => breaches('sent>1ms')).toThrow('--require "sent>1ms": sent is not a time');
});
