// Which lanes cannot win, and what else makes a comparison less than fair.
import { extent } from 'd3-array';
import { ORIGINS } from '../../auth/devices/price.ts';
import { listed } from '../../base/wording.ts';
import { byLane, byPoint } from './grouping.ts';
import { disqualificationsInWords } from './disqualification.ts';
import { isOlder } from './older-rows.ts';
import type { Results, SweepRow } from './row.ts';

/** Security levels are rough, and a 163-bit curve's 81 bits are meant to match RSA's 80. */
const SAME_LEVEL_BITS = 2;

/** Such as "RA 80–112, ECDSA 128". */
const bitsByLane = (rows: SweepRow[]) =>
  [...byLane(rows)]
    .map(
      ([label, own]) => `${label} ${[...new Set(extent(own, ({ securityBits }) => securityBits))].join('–')}`,
    )
    .join(', ');

function unequalSecurity(rows: SweepRow[]): boolean {
  const [least = 0, most = 0] = extent(rows, ({ securityBits }) => securityBits);
  return most - least > SAME_LEVEL_BITS;
}

export function cautionsOf(results: Results): string[] {
  const secure = results.rows.filter(({ status, securityBits }) => status === 'ok' && securityBits !== 0);
  const points = [...byPoint(secure).values()];
  const found = new Set(secure.flatMap(({ timings }) => timings.split('+')));
  const origins = ORIGINS.filter((origin) => found.has(origin));
  return [
    ...disqualificationsInWords(results),
    results.rows.some(isOlder) &&
      'These older results do not record whether a reserve would run dry or a replay was accepted. Run the study again to judge that.',
    points.some(unequalSecurity) && `Unequal security, in bits: ${bitsByLane(secure)}.`,
    origins.length > 1 && `Mixed timing sources: ${listed(origins)}.`,
    origins.length === 1 && origins[0] === 'estimated' && 'All timings are estimated.',
  ].filter((caution) => caution !== false);
}
