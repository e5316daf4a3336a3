import type { Wireless } from '../../net/wireless.ts';

/**
 * Whether `follower` is behind `front`, and heads within 60° of its way. `driftMps` is added to everyone's
 * eastward speed. A standing vehicle faces every way.
 */
export function isBehind<Cargo>(
  network: Wireless<Cargo>,
  follower: number,
  front: number,
  driftMps: number,
): boolean {
  const [own, other] = [network.leg(front), network.leg(follower)];
  const [ax, ay, bx, by] = [own.vx + driftMps, own.vy, other.vx + driftMps, other.vy];
  if (ax === 0 && ay === 0) return true;
  const [here, there] = [network.position(front), network.position(follower)];
  const ahead = (here.x - there.x) * ax + (here.y - there.y) * ay > 0;
  return ahead && 2 * (ax * bx + ay * by) >= Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by));
}
