// Finds a metric by its id, among the common ones and those of every kind.
import type { Unit } from '../base/units.ts';
import { KINDS } from '../kinds/index.ts';
import { COMMON_METRICS, metric, type Metric } from '../run/metrics.ts';

const DECLARED = new Map(
  [...COMMON_METRICS, ...KINDS.flatMap(({ metrics }) => metrics)].map((one) => [one.id, one]),
);

/** The first pattern that matches a name gives its unit. */
const SUFFIXES: [RegExp, Unit, Metric['better']][] = [
  [/(?<=[a-z])Us(?=$|\.)/, 'µs', 'lower'],
  [/(?<=[a-z])Ms(?=$|\.)/, 'ms', 'lower'],
  [/(?<=[a-z])PerS$/, 'per s', null],
  [/(?<=[a-z])S(?=$|\.)/, 's', 'lower'],
  [/(?<=[a-z])M(?=$|\.)/, 'm', 'lower'],
  [/(?<=[a-z])Bytes(?=(PerMessage)?$)|(?<=\.(signatures|attribute))$/, 'bytes', 'lower'],
  [/(?<=[a-z])(Ratio|Share)$/, 'share', null],
  [/(?<=[a-z])Mbps$/, 'Mbit/s', null],
];

/**
 * A name that no metric declares is described by its suffix. It may be a column of an old or edited table, or a
 * parameter or an entry of a list that a lesson quotes.
 */
export function metricNamed(id: string): Metric {
  const declared = DECLARED.get(id);
  // The copy is plain data, which can be sent to a worker.
  if (declared) return metric(id, declared.title, declared.unit, declared.better);
  const [suffix, unit, better] = SUFFIXES.find(([pattern]) => pattern.test(id)) ?? [/$/, '', null];
  const words = id
    .replace(suffix, '')
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replaceAll('.', ', ');
  return metric(id, words.charAt(0).toUpperCase() + words.slice(1), unit, better);
}
