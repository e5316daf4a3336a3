import { sinTurns } from '../../base/math.ts';
import { faultAt } from '../text/faults.ts';
import { MOVEMENT_LIMITS } from './limits.ts';

// WGS 84, which SUMO projects from. A sphere would be off by up to 0.5%, over a metre in a radio's range.
const EQUATOR_RADIUS_M = 6_378_137;
const ECCENTRICITY_SQUARED = 6.69437999014e-3;

const sin = (degrees: number): number => sinTurns(degrees / 360);
const cos = (degrees: number): number => sinTurns(degrees / 360 + 0.25);

/** A parallel's radius and its height above the equator's plane. */
function parallel(latitude: number): { radius: number; height: number } {
  const sine = sin(latitude);
  const normal = EQUATOR_RADIUS_M / Math.sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
  return { radius: normal * cos(latitude), height: normal * (1 - ECCENTRICITY_SQUARED) * sine };
}

/** Longitude and latitude in degrees, or metres east and north. */
export interface Coordinates {
  x: number;
  y: number;
}

/** Maps degrees to metres on the plane that touches the Earth at `origin`. */
export function localProjection(origin: Coordinates): (place: Coordinates & { line: number }) => Coordinates {
  const home = parallel(origin.y);
  const [sine, cosine] = [sin(origin.y), cos(origin.y)];
  const reachM = MOVEMENT_LIMITS.geographicReachM;
  return ({ x, y, line }) => {
    const { radius, height } = parallel(y);
    const east = radius * sin(x - origin.x);
    const outward = radius * cos(x - origin.x) - home.radius;
    const up = height - home.height;
    if (east * east + outward * outward + up * up > reachM * reachM) {
      throw faultAt(
        line,
        `longitude ${x}, latitude ${y} is more than the limit of ${reachM / 1000} km from the first ` +
          `position (${origin.x}, ${origin.y})`,
      );
    }
    return { x: east, y: cosine * up - sine * outward };
  };
}
