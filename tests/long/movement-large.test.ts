// Alone in its file, and so in its process, because it reads the process's peak memory.
import { expect, test } from 'vitest';
import { FcdReader } from '../../sim/formats/movement/fcd.ts';
import { readMovement } from '../../sim/formats/movement/index.ts';
import { linksAt } from '../../sim/net/movement/trace.ts';
import { fileOf, timestep, vehicle, whereIs, withWarnings } from '../formats/movement-builders.ts';

const STEPS = 3000;
const AT_ONCE = 500;
const UNUSED = 'angle="90.00" type="DEFAULT_VEHTYPE" speed="20.00" pos="5.10" lane="east_1" slope="0.00"';

/** A queue 20 m apart at 20 m/s: each second one vehicle joins at the back and one leaves at the front. */
function* queue() {
  yield '<fcd-export>\n';
  for (let time = 0; time < STEPS; time++) {
    const listed = Array.from({ length: AT_ONCE }, (_, i) =>
      vehicle(`eastbound.${time + i}`, ((AT_ONCE - 1 - i) * 20).toFixed(2), '-1.60', UNUSED),
    );
    yield timestep(time, ...listed);
  }
  yield '</fcd-export>\n';
}

test('a 200 MB FCD file streams in, with progress, in under 1 GB', async () => {
  const progress = [];
  const trace = await readMovement(fileOf(queue()), new FcdReader(), (read) => progress.push(read));
  expect(progress.at(-1)).toBeGreaterThan(200e6);
  expect(progress.length).toBeGreaterThan(1000);
  expect(withWarnings(trace)).toMatchObject({
    nodes: STEPS + AT_ONCE - 1,
    durationS: STEPS - 1,
    warnings: [],
  });
  expect(whereIs(trace, 'eastbound.2999', 2600.5)).toEqual([2010, -1.6]);
  // Each has 12 others within 250 m ahead, but for the first 12.
  expect(linksAt(trace, 2900, 250)).toBe(12 * AT_ONCE - (12 * 13) / 2);
  expect(process.resourceUsage().maxRSS * 1024).toBeLessThan(1e9);
});
