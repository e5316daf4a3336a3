import type { Axis } from '../../sim/features/sweep/axis.ts';
import { resultsTable } from '../../sim/features/sweep/csv.ts';
import { pointCount, settingsOf } from '../../sim/features/sweep/points.ts';
import { byPoint } from '../../sim/features/sweep/grouping.ts';
import type { Results } from '../../sim/features/sweep/row.ts';

export const TINY = { kind: 'substation', durationS: 0.2, warmupS: 0, drainS: 0.02, faultsPerS: 20, bays: 2 };

/** Made-up results. Each lane is a function from a point's settings and a seed to a latency, or to a row's keys. */
export function madeUp(axes: Axis[], lanes, seeds = 1) {
  const rows = [];
  for (let point = 0; point < pointCount(axes); point++) {
    for (let seed = 1; seed <= seeds; seed++) {
      for (const [label, lane] of Object.entries(lanes)) {
        const settings = settingsOf(axes, point);
        const made = lane(settings, seed);
        const { latency, delivered = 1, ...own } = typeof made === 'number' ? { latency: made } : made;
        const metrics = { 'latencyUs.p99': latency, deliveryRatio: delivered, runsDryAtS: null };
        const usual = {
          status: 'ok',
          cause: '',
          securityBits: 128,
          coveredBits: 'all',
          timings: 'published',
          cannotWin: null,
        };
        rows.push({ point, settings, scheme: 'ra', label, seed, ...usual, digest: '00', metrics, ...own });
      }
    }
  }
  return { axes, rows };
}

/** A whole file, from rows in any order that keeps each run's lanes in theirs. */
export function csvOf({ axes, rows }: Results, table = resultsTable): string {
  const sorted = rows.toSorted((a, b) => a.point - b.point || a.seed - b.seed);
  const metrics = new Set<string>();
  for (const row of sorted) for (const id in row.metrics) metrics.add(id);
  const { header, linesOf } = table(axes, [...metrics]);
  return header + [...byPoint(sorted).values()].map(linesOf).join('');
}

/** With `crash` set, it ends the thread that sets it up. */
export const TOY_PLUGIN = `
export default {
  id: 'toy',
  parameters: { crash: { default: 0, min: 0, max: 1 } },
  signatureBytes: ({ crash }) => (crash ? process.exit(3) : 4),
  publicKeyBytes: 32,
  securityBits: 1,
  signUs: 1,
  verifyUs: 1,
  generate: (seed) => ({ publicKey: seed, secretKey: seed }),
  sign: () => new Uint8Array(4),
  verify: () => true,
};`;
