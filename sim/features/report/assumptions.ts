// What a run takes as given, and where each value comes from: its parameters, its interventions and its prices.
import { groups } from 'd3-array';
import type { z } from 'zod';
import type { Quote } from '../../auth/devices/price-list.ts';
import { hasEffect, parametersOf } from '../../base/parameter.ts';
import { duration, number, withUnit } from '../../base/wording.ts';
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
export function inWords(value: unknown): string {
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
    return text === ''
      ? []
      : [[title, key, values[key] === 1 ? withUnit(1, unit) : `${text} ${unit}`.trimEnd(), originOf(key)]];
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
  const unused = parametersOf(kind.schema).flatMap((one) => (hasEffect(one, scenario) ? [] : one.key));
  const used = without(scenario, [...SHOWN_ELSEWHERE, ...unused, ...(plan.replaced?.keys ?? [])]);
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

function nameOf({ op, params }: Quote): string {
  const conditions = inWords(params);
  return conditions ? `${op} (${conditions})` : op;
}

const counted = (count: number, name: string) => (count === 1 ? name : `${number(count)} × ${name}`);

function priceRow(price: Quote): string[] {
  const { count, us, origin, source, parts = [] } = price;
  const sum = parts.map((part) => counted(part.count, part.op)).join(' + ');
  return [counted(count, nameOf(price)), duration(us), origin, sum ? `${source}: ${sum}` : source];
}

const partsOf = ({ parts = [] }: Quote): Quote[] => parts.flatMap((part) => [part, ...partsOf(part)]);

const priceTable = (caption: string, rows: string[][]): TextTable => ({
  caption,
  columns: ['operation', 'time', 'origin', 'source'],
  words: [0, 2, 3],
  rows,
});

/** The prices of each lane, and then those of the parts that they are sums of, once for each device. */
export function priceTables(lanes: LaneResult[]): TextTable[] {
  const byDevice = (prices: LaneResult['prices']) => groups(prices, ({ device }) => device);
  const ofLanes = lanes.flatMap(({ label, prices }) =>
    byDevice(prices).map(([device, own]) => priceTable(`${label} on ${device}`, own.map(priceRow))),
  );
  const ofParts = byDevice(lanes.flatMap(({ prices }) => prices)).map(([device, own]) => {
    const rows = own
      .flatMap(partsOf)
      .map((part) => priceRow({ ...part, count: 1, us: part.us / part.count }));
    return priceTable(
      `The parts on ${device}, once each`,
      groups(rows, String).map(([, [row]]) => row!),
    );
  });
  return [...ofLanes, ...ofParts];
}
