import { expose, wrap } from 'comlink';
import { expect, test, vi } from 'vitest';
import { describe, describedScheme } from '../../sim/auth/plugins/description.ts';
import { schemeById } from '../../sim/auth/registry.ts';
import { parametersOf } from '../../sim/base/parameter.ts';
import { portFor } from '../../web/platform/workers/spawn.ts';
import { absentPlugins, afterChange } from '../../web/state/plugin-lanes.ts';
import { withLines } from '../../web/views/editor/fault-lines.ts';

test.each(['lomos', 'ra', 'tesla', 'declared'])(
  'the description of %s gives the same defaults and ranges',
  (id) => {
    const scheme = schemeById(id);
    const { params } = describedScheme(JSON.parse(JSON.stringify(describe(scheme))));
    const ranges = (schema) =>
      parametersOf(schema).map((one) => [one.key, one.type, one.minimum, one.maximum, one.enum]);
    expect(params.parse({})).toEqual(scheme.params.parse({}));
    expect(ranges(params)).toEqual(ranges(scheme.params));
  },
);

const described = (id, defaults) => ({
  id,
  name: id.toUpperCase(),
  parameters: Object.entries(defaults).map(([key, usual]) => ({
    key,
    type: 'number',
    minimum: 0,
    maximum: 99,
    default: usual,
  })),
});

test('a lane follows a plug-in’s new id and defaults, and keeps what the user set', () => {
  const before = described('old', { usual: 1, set: 1, gone: 1 });
  const after = described('new', { usual: 2, set: 2 });
  const scenario = {
    schemes: ['ra', { id: 'old', label: 'OLD', usual: 1, set: 5, gone: 5, device: 'apple-m3' }],
  };
  expect(afterChange(scenario, { before, after }).schemes).toEqual([
    'ra',
    { id: 'new', set: 5, device: 'apple-m3' },
  ]);
  expect(afterChange(scenario, { before }).schemes).toEqual(['ra']);
  expect(absentPlugins(afterChange(scenario, { before, fault: 'it hung' }))).toEqual(['old']);
  expect(afterChange({}, { after }, ['none']).schemes).toEqual(['none', 'new']);
});

test('a lane needs the plug-in that is its base, and goes when that is removed', () => {
  const scenario = {
    schemes: ['ra', { id: 'lomos', base: 'mine', label: 'other' }, { id: 'lomos', base: 'rsa' }],
  };
  expect(absentPlugins(scenario)).toEqual(['mine']);
  expect(afterChange(scenario, { before: described('mine', {}) }).schemes).toEqual(
    scenario.schemes.toSpliced(1, 1),
  );
});

test('a fault without a stack is placed at the key or the function that it is about', () => {
  const text = "export default {\n  id: 'X',\n  sign() {},\n  verify: () => true,\n};";
  const faults = [
    { message: 'id: must be small letters' },
    {
      message: 'the plug-in x: sign must give its signature as a Uint8Array',
      check: 'the declared size is the real size',
    },
    { message: 'byte 0 was not', check: 'each covered byte of the message is protected' },
    { message: 'they differ', check: 'the same seed gives the same bytes' },
  ];
  expect(withLines(faults, text).map(({ line }) => line)).toEqual([2, 3, 4, undefined]);
});

test('a worker can call the page’s progress function, and cannot reach Function through it as Comlink alone allows', async () => {
  const report = vi.fn(() => 'heard');
  const { port1, port2: unguarded } = new MessageChannel();
  expose(() => report(), port1);
  expect(await wrap(unguarded).constructor.name).toBe('Function');

  const guarded = portFor(() => report());
  const answers = [];
  const remote = wrap(guarded);
  void remote.constructor.name.then((name) => answers.push(name));
  answers.push(await remote());
  expect(answers).toEqual(['heard']);
  for (const port of [unguarded, guarded]) port.close();
});
