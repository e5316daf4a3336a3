// docs/reference/parameters.md is made from the schema. `npx vitest run tests/docs -u` writes it again.
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { PRIMITIVES } from '../../sim/auth/work.ts';
import { parametersOf } from '../../sim/base/parameter.ts';
import { KINDS } from '../../sim/kinds/index.ts';

const code = (text) => `\`${text}\``;
const table = (columns, rows) =>
  [columns, columns.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function valuesOf({ type, minimum, maximum, unit = '', enum: options, const: only }) {
  if (options ?? only) return `${(options ?? [only]).map(code).join(', ')} ${unit}`;
  return { boolean: '`true`, `false`', string: 'text' }[type] ?? `${minimum} to ${maximum} ${unit}`;
}

const row = (parameter, initial = parameter.default) => [
  code(parameter.key),
  initial ?? '',
  valuesOf(parameter),
  `${parameter.title}. ${parameter.description}`,
];
const section = (heading, rows) => `${heading}\n\n${table(['Key', 'Default', 'Values', 'Meaning'], rows)}`;

function reference() {
  const kinds = KINDS.map(({ id, schema }) => ({ id, parameters: parametersOf(schema) }));
  const find = ({ parameters }, { key, description }) =>
    parameters.find((one) => one.key === key && one.description === description);
  const isCommon = (parameter) => kinds.every((kind) => find(kind, parameter));
  const defaults = (parameter) => {
    const each = kinds.map((kind) => find(kind, parameter).default);
    return new Set(each).size > 1 ? each.join(', ') : each[0];
  };
  const priced = Object.entries(Object.assign({}, PRIMITIVES, ...SCHEMES.map((scheme) => scheme.priced)));
  return [
    '# Parameters',
    'This page is made from the schema. [Scenarios](scenarios.md) describes the keys that hold lists and file names.',
    section(
      `## Every scenario\n\nSeveral defaults are for ${kinds.map(({ id }) => code(id)).join(', ')}, in that order.`,
      kinds[0].parameters.filter(isCommon).map((parameter) => row(parameter, defaults(parameter))),
    ),
    ...kinds.map(({ id, parameters }) =>
      section(
        `## Kind ${code(id)}`,
        parameters.filter((one) => !isCommon(one)).map((one) => row(one)),
      ),
    ),
    ...SCHEMES.filter(({ params }) => parametersOf(params).length > 0).map(({ id, params }) =>
      section(
        `## Scheme ${code(id)}`,
        parametersOf(params).map((one) => row(one)),
      ),
    ),
    `## Operations that a device profile can price\n\n${table(
      ['`op`', 'Keys of `when`'],
      priced.map(([op, keys]) => [code(op), keys.map(code).join(', ')]),
    )}`,
  ].join('\n\n');
}

test('the parameter reference matches the schema', async () => {
  const markdown = await format(reference(), {
    ...(await resolveConfig(import.meta.filename)),
    parser: 'markdown',
  });
  await expect(markdown).toMatchFileSnapshot('../../docs/reference/parameters.md');
});
