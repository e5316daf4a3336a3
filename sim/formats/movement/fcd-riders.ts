// Tells which listings of an FCD file are radios. Containers are not, nor are persons while they ride.
import { plural } from '../../base/wording.ts';
import { leftOut, notesOf, warnLeftOut, type FileNote } from '../file-notes.ts';
import type { Coordinates } from './projection.ts';
import { NodeNames } from './records.ts';

/** Nobody on foot is faster than this. */
const FASTEST_WALK_MPS = 10;

export const LISTED_KINDS = ['vehicle', 'person', 'container'] as const;
export type ListedKind = (typeof LISTED_KINDS)[number];

/** One vehicle, person or container in one timestep. */
export interface Listing extends Coordinates {
  kind: ListedKind;
  id: string;
  speedMps: number | undefined;
  /** Whether it is inside a vehicle, if the file says. */
  rides: boolean | undefined;
  line: number;
}

const placeOf = ({ x, y }: Coordinates): string => `${x} ${y}`;

export class FcdRiders {
  private readonly containers = new NodeNames();
  private readonly riders = new NodeNames();
  /** Persons who are too fast to be on foot, and whose vehicles the file does not list. */
  private readonly unlistedRiders = new NodeNames();

  /** SUMO names a rider's vehicle only on request, but always gives a rider its vehicle's exact position. */
  radiosAmong(timestep: Listing[]): Listing[] {
    let vehiclePlaces: Set<string> | undefined;
    const isAtVehicle = (person: Listing) => {
      vehiclePlaces ??= new Set(timestep.filter(({ kind }) => kind === 'vehicle').map(placeOf));
      return vehiclePlaces.has(placeOf(person));
    };
    return timestep.filter((listing) => {
      const { kind, id, rides, speedMps = 0, line } = listing;
      if (kind === 'vehicle') return true;
      if (kind === 'container') {
        this.containers.numberOf(id, line);
        return false;
      }
      if (rides === true || (rides === undefined && isAtVehicle(listing))) {
        this.riders.numberOf(id, line);
        return false;
      }
      if (rides === undefined && speedMps > FASTEST_WALK_MPS) this.unlistedRiders.numberOf(id, line);
      return true;
    });
  }

  /** The file does not show when these persons are on foot, so none of their listings is a radio's. */
  get alwaysLeftOut(): string[] {
    return this.unlistedRiders.all;
  }

  notes(): FileNote[] {
    const { containers, riders, unlistedRiders } = this;
    const tooFast =
      `Left out ${plural(unlistedRiders.count, 'person')} moving at over ${FASTEST_WALK_MPS} m/s, as riding in vehicles ` +
      'that are not listed. To keep them while they walk, add "vehicle" to SUMO’s --fcd-output.attributes.';
    return notesOf(
      riders.count > 0 &&
        leftOut(`Left out ${plural(riders.count, 'person')} while riding, since a vehicle is one radio.`),
      unlistedRiders.count > 0 && warnLeftOut(tooFast),
      containers.count > 0 && leftOut(`Left out ${plural(containers.count, 'container')}.`),
    );
  }
}
