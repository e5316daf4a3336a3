import { expect, test } from 'vitest';
import { presetById } from '../../sim/scenarios/presets.ts';
import { setupOf } from './support.ts';

const cryptoOf = (preset, keys = {}) =>
  setupOf({ crypto: undefined, ...presetById(preset).scenario, ...keys }).scenario.crypto;

test.each([
  ['substation', {}, 'real'],
  ['substation', { durationS: 600 }, 'modelled'],
  ['substation', { durationS: 600, schemes: ['hmac-group'] }, 'real'],
  ['highway', {}, 'modelled'],
  ['highway', { schemes: ['ecdsa'] }, 'real'],
  ['highway', { vehicles: 10 }, 'real'],
  // Each vehicle's key alone is slow to make.
  ['highway', { vehicles: 200, warmupS: 0, durationS: 0.1, schemes: ['rsa'] }, 'modelled'],
  ['process-bus', {}, 'real'],
  ['substation-sv', {}, 'real'],
  ['pq-v2v', {}, 'modelled'],
  ['adhoc', {}, 'real'],
  ['convoy', {}, 'modelled'],
  ['bgpsec', {}, 'real'],
  ['bgpsec-dump', {}, 'modelled'],
  ['substation', { device: 'apple-m3', schemes: ['slh-dsa'] }, 'modelled'],
  ['substation', { schemes: [{ id: 'lomos', base: 'slh-dsa' }] }, 'modelled'],
  // The slow device drops most samples unsigned, and the quick one signs them all.
  ['substation-sv', { schemes: ['ra'] }, 'real'],
  ['substation-sv', { schemes: ['ra'], deviceSpeed: 1000 }, 'modelled'],
])('by default %s with %j is %s', (preset, keys, expected) => {
  expect(cryptoOf(preset, keys)).toBe(expected);
});

test('a scenario’s own choice holds whatever it costs', () => {
  expect(cryptoOf('bgpsec-dump', { crypto: 'real' })).toBe('real');
  expect(cryptoOf('substation', { crypto: 'modelled' })).toBe('modelled');
});
