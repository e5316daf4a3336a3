// public/scenario.schema.json is made from the schema. `npx vitest run tests/docs -u` writes it again.
import Ajv from 'ajv';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { DEVICES } from '../../sim/auth/devices/built-in.ts';
import { profileSchema } from '../../sim/auth/devices/profile.ts';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { KINDS } from '../../sim/kinds/index.ts';
import { CLASSES } from '../../sim/kinds/substation/transfer-classes.ts';
import { laneKeysOf } from '../../sim/run/kind.ts';
import { PRESETS } from '../../sim/scenarios/presets.ts';
import { setupOf } from '../scenarios/support.ts';

function plain(schema) {
  const converted = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any', target: 'draft-7' });
  // Leaves out what only the page's controls use.
  const ours = ['$schema', 'unit', 'resets', 'format'];
  return JSON.parse(
    JSON.stringify(converted, (key, value) =>
      ['choicesBy', 'onlyWith'].includes(key) || (ours.includes(key) && typeof value === 'string')
        ? undefined
        : value,
    ),
  );
}

const ref = (name) => ({ $ref: `#/definitions/${name}` });
const withProperties = (schema, more) => ({ ...schema, properties: { ...schema.properties, ...more } });

/** Holds an object to the case that one of its keys names, so that an editor reports only that case's faults. */
const chosenBy = (key, cases) => ({
  type: 'object',
  required: [key],
  properties: { [key]: { enum: cases.map(([id]) => id) } },
  allOf: cases.map(([id, then]) => ({ if: { required: [key], properties: { [key]: { const: id } } }, then })),
});

function scenarioSchema() {
  const kinds = KINDS.map((kind) => ({ ...kind, json: plain(kind.schema) }));
  // zod describes a deadline as the number that a class's name turns into.
  const station = kinds.find(({ id }) => id === 'substation').json.properties;
  for (const keys of [station, station.streams.items.properties]) {
    const { type, minimum, maximum, ...rest } = keys.deadlineMs;
    keys.deadlineMs = { ...rest, anyOf: [{ type, minimum, maximum }, { enum: CLASSES }] };
  }
  const kindsOwn = kinds.flatMap((kind) => laneKeysOf(kind).map((key) => [key, kind.json.properties[key]]));
  const laneKeys = {
    id: true,
    label: true,
    device: true,
    devices: true,
    ...Object.fromEntries(kindsOwn.map(([key]) => [key, true])),
  };
  const lanes = chosenBy(
    'id',
    SCHEMES.map(({ id, params }) => [id, withProperties(plain(params), laneKeys)]),
  );
  const roles = ({ properties }) =>
    withProperties(
      properties.devices,
      Object.fromEntries(Object.keys(properties.devices.properties).map((role) => [role, ref('device')])),
    );
  const filled = ({ json }) =>
    withProperties(json, {
      device: ref('device'),
      devices: roles(json),
      schemes: { ...json.properties.schemes, items: ref('lane') },
    });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Sigscope scenario',
    ...chosenBy(
      'kind',
      kinds.map((kind) => [kind.id, filled(kind)]),
    ),
    definitions: {
      device: {
        anyOf: [
          { enum: DEVICES.map(({ id }) => id) },
          { type: 'string', pattern: '[./\\\\]', description: 'A profile file.' },
          plain(profileSchema),
        ],
      },
      lane: {
        if: { type: 'string' },
        then: { enum: SCHEMES.map(({ id }) => id) },
        else: withProperties(lanes, {
          label: { type: 'string', minLength: 1, maxLength: 40 },
          device: ref('device'),
          devices: { type: 'object', additionalProperties: ref('device') },
          ...Object.fromEntries(kindsOwn),
        }),
      },
    },
  };
}

const schema = scenarioSchema();
const accepts = new Ajv({ strictTypes: false }).compile(schema);

test('the published schema is up to date', async () => {
  const json = await format(JSON.stringify(schema), {
    ...(await resolveConfig(import.meta.filename)),
    parser: 'json',
  });
  await expect(json).toMatchFileSnapshot('../../public/scenario.schema.json');
});

test('it accepts every preset, as written and with its defaults filled in', () => {
  for (const { id, scenario } of PRESETS) {
    for (const written of [scenario, setupOf(scenario).scenario]) {
      accepts(JSON.parse(JSON.stringify(written)));
      expect(accepts.errors, id).toBeNull();
    }
  }
});

test.each([
  [
    true,
    { $schema: 'scenario.schema.json', schemes: ['ra', { id: 'declared', signUs: 3, device: 'zaurus' }] },
  ],
  [true, { device: { prices: [{ op: 'ecdsa.verify', us: 1 }] } }],
  [true, { deadlineMs: 'TT6', streams: [{ id: 'Bay1Relay/LLN0$GO$gcbTrip', deadlineMs: 'TT5' }] }],
  [false, { deadlineMs: 'TT7' }],
  [false, { deadlineMS: 3 }],
  [false, { deadlineMs: 0 }],
  [false, { device: 'zarus' }],
  [false, { schemes: ['rapid'] }],
  [false, { schemes: [{ id: 'ra', height: 4 }] }],
  [false, { interventions: [{ atS: 1, kind: 'brake' }] }],
])('it and a run agree (%s) on %j', (valid, keys) => {
  expect(accepts({ kind: 'substation', ...keys })).toBe(valid);
  if (valid) expect(setupOf(keys).lanes).not.toEqual([]);
  else expect(() => setupOf(keys)).toThrow();
});
