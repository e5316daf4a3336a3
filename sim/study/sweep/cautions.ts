// What makes a comparison less than fair.
import { extent } from 'd3-array';
import { ORIGINS } from '../../auth/devices/price.ts';
import { listed } from '../../scenarios/wording.ts';
import { byLane, byPoint } from './ranking.ts';
import type { Row } from './row.ts';

/** Levels are rough, and a 163-bit curve's 81 bits are meant to match RSA's 80. */
const SAME_LEVEL_BITS = 2;

/** Such as "RA 80–112, ECDSA 128". */
const bitsByLane = (rows: Row[], key: 'securityBits' | 'coveredBits') =>
  [...byLane(rows.filter((row) => typeof row[key] === 'number'))]
    .map(([label, own]) => `${label} ${[...new Set(extent(own, (row) => Number(row[key])))].join('–')}`)
    .join(', ');

function unequalSecurity(rows: Row[]): boolean {
  const [least = 0, most = 0] = extent(rows, ({ securityBits }) => securityBits);
  return most - least > SAME_LEVEL_BITS;
}

const unequalCoverage = (rows: Row[]) => new Set(rows.map(({ coveredBits }) => coveredBits)).size > 1;

export function cautionsOf(rows: Row[]): string[] {
  const secure = rows.filter(({ status, securityBits }) => status === 'ok' && securityBits !== 0);
  const points = [...byPoint(secure).values()];
  const found = new Set(secure.flatMap(({ timings }) => timings.split('+')));
  const origins = ORIGINS.filter((origin) => found.has(origin));
  return [
    points.some(unequalSecurity) && `Unequal security, in bits: ${bitsByLane(secure, 'securityBits')}.`,
    points.some(unequalCoverage) &&
      `Only part of a message is covered, in bits: ${bitsByLane(secure, 'coveredBits')}.`,
    origins.length > 1 && `Mixed timing sources: ${listed(origins)}.`,
    origins.length === 1 && origins[0] === 'estimated' && 'All timings are estimated.',
  ].filter((caution) => caution !== false);
}
