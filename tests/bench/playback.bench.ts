// What an hour of playback leaves behind. It prints its figures and judges none.
import { test } from '@playwright/test';
import { presetById } from '../../sim/scenarios/presets.ts';
import { weighPlayback } from '../long/playback.ts';

for (const preset of ['substation', 'highway', 'adhoc', 'bgpsec']) {
  test(`an hour of ${preset} at real time, weighed after 5, 30 and 60 minutes`, async ({ baseURL }) => {
    test.setTimeout(3_600_000);
    console.table(await weighPlayback(baseURL, presetById(preset).scenario, [300, 1500, 1800]));
  });
}
