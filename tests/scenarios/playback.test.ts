import { expect, test } from 'vitest';
import { messagesFrom } from '../../sim/run/playback.ts';
import { presetById } from '../../sim/scenarios/presets.ts';
import { observed } from './support.ts';

test('the messages from a time on begin with the warning of a vehicle that brakes then', () => {
  const interventions = [{ atS: 0.25, kind: 'brake' }];
  const keys = { crypto: 'modelled', schemes: ['ecdsa'], warmupS: 0, durationS: 0.5, interventions };
  const { run } = observed({ ...presetById('city').scenario, ...keys }, { seekable: true });
  const messages = messagesFrom(run, 0, 250e6, 30);
  const times = messages.map(({ createdAt }) => createdAt);
  expect(messages[0]).toMatchObject({ createdAt: 250e6, title: expect.stringContaining('warning') });
  expect(times).toHaveLength(30);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(messagesFrom(run, 0, 0, 1)[0].id).toBe(0);
  expect(messagesFrom(run, 0, run.setup.endNs, 30)).toEqual([]);
});
