// What a run takes as given, and where each value comes from: its parameters, its interventions and its prices.
import { groups } from 'd3-array';
import type { z } from 'zod';
import type { Quote } from '../../auth/devices/price-list.ts';
import { parametersOf } from '../../base/parameter.ts';
import { duration, number } from '../../base/wording.ts';
import type { LaneResult } from '../../run/result.ts';
import type { Setup } from '../../run/setup.ts';
import { isScenarioInput, type ScenarioInput } from '../../scenarios/changes.ts';
import type { Prepared } from '../../scenarios/prepare.ts';
import type { TextTable } from './tables.ts';

/** These are not assumptions, or they have a place of their own in the report. */
const SHOWN_ELSEWHERE = [
  '$schema',
  'version',
  'kind',
  'fileDefaults',
  'device',
  'devices',
  'schemes',
  'interventions',
  'crypto',
];

/** Numbers are written in full, so that the reader can type them in again. */
function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(value.some(isScenarioInput) ? '; ' : ', ');
  if (!isScenarioInput(value)) return String(value);
  return Object.entries(value)
    .filter(([, own]) => own !== undefined)
    .map(([key, own]) => `${key} ${typeof own === 'object' ? `(${inWords(own)})` : inWords(own)}`)
    .join(', ');
}

/** The title, key and value of each of `values`, in the order of the schema's keys and then of any others. */
function valueRows(schema: z.ZodObject, values: ScenarioInput, originOf: (key: string) => string) {
  const keys = new Set([...Object.keys(schema.shape), ...Object.keys(values)]);
  return [...keys].flatMap((key) => {
    const text = inWords(values[key] ?? '');
    const { title = '', unit = '' } = parametersOf(schema).find((one) => one.key === key) ?? {};
    return text === '' ? [] : [[title, key, `${text} ${unit}`.trimEnd(), originOf(key)]];
  });
}

const without = (values: ScenarioInput, keys: string[]) =>
  Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key)));

const COLUMNS = { columns: ['parameter', 'key', 'value', 'origin'], words: [0, 1, 2, 3] };

export function parameterTables({ written, fromFiles, setup }: Prepared): TextTable[] {
  const { kind, plan, scenario, lanes } = setup;
  const originOf = (given: unknown, used: unknown) =>
    given === undefined
      ? 'default'
      : given === used || typeof given === 'object'
        ? 'scenario'
        : `scenario, which gives ${inWords(given)}`;
  const used = without(scenario, [...SHOWN_ELSEWHERE, ...(plan.replaced?.keys ?? [])]);
  const common = valueRows(kind.schema, used, (key) =>
    key in fromFiles ? 'input file' : originOf(written[key], scenario[key]),
  );
  const ofLanes = lanes.map(({ label, scheme, params }, i) => {
    const given = (written.schemes as unknown[] | undefined)?.[i];
    const rows = valueRows(scheme.params, params, (key) =>
      originOf(isScenarioInput(given) ? given[key] : undefined, params[key]),
    );
    return { caption: `Parameters of ${label}`, ...COLUMNS, rows };
  });
  return [{ caption: 'Parameters of the scenario', ...COLUMNS, rows: common }, ...ofLanes];
}

export const interventionsTable = ({ scenario }: Setup): TextTable => ({
  caption: 'Interventions',
  columns: ['time', 'kind', 'details'],
  words: [0, 1, 2],
  rows: (scenario.interventions as { atS: number; kind: string }[]).map(({ atS, kind, ...details }) => [
    `${atS} s`,
    kind,
    inWords(details),
  ]),
});

/** The row of a price, followed by rows for the parts that it is the sum of. */
function priceRows({ op, params, count, us, origin, source, parts = [] }: Quote, depth = 0): string[][] {
  const conditions = inWords(params);
  const name = `${'– '.repeat(depth)}${count === 1 ? '' : `${number(count)} × `}${op}`;
  return [
    [conditions ? `${name} (${conditions})` : name, duration(us), origin, source],
    ...parts.flatMap((part) => priceRows(part, depth + 1)),
  ];
}

export const priceTables = (lanes: LaneResult[]): TextTable[] =>
  lanes.flatMap(({ label, prices }) =>
    groups(prices, ({ device }) => device).map(([device, own]) => ({
      caption: `${label} on ${device}`,
      columns: ['operation', 'time', 'origin', 'source'],
      words: [0, 2, 3],
      rows: own.flatMap((price) => priceRows(price)),
    })),
  );
