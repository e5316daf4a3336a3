// Which member of a GOOSE data set stands for the trip. A PDU does not name its members, so it is taken to be the
// first boolean or double-point position.
import { membersOf, type Member } from '../../formats/iec61850/goose-data.ts';

/** Dbpos, in the two high bits of its byte. The others are 00, between positions, and 11, a fault of the contacts. */
const POSITION = { mask: 0xc0, open: 0x40, closed: 0x80 };

/** In each of a quality's two bytes, the bits that make a relay disregard the value: the validity, and the test flag. */
const DISREGARDED = [0xc0, 0x10];

const tripMemberOf = (allData: Uint8Array): Member | undefined =>
  membersOf(allData).find(({ type, bits }) => type === 'boolean' || (type === 'bit string' && bits === 2));

/** BER's true is any byte but zero. */
function isSet(allData: Uint8Array, { type, at }: Member): boolean {
  const byte = allData[at >> 3]!;
  return type === 'boolean' ? byte !== 0 : (byte & POSITION.mask) === POSITION.open;
}

function withValue(allData: Uint8Array, { type, at }: Member, trips: boolean): Uint8Array {
  const position = trips ? POSITION.open : POSITION.closed;
  return allData.with(at >> 3, type === 'boolean' ? Number(trips) : position);
}

export const canTrip = (allData: Uint8Array): boolean => tripMemberOf(allData) !== undefined;

/** Whether the boolean is true or the position is open, with a quality that a relay would act on. */
export function showsTrip(allData: Uint8Array): boolean {
  const member = tripMemberOf(allData);
  if (!member || !isSet(allData, member)) return false;
  const { qualityAt } = member;
  return qualityAt === undefined || DISREGARDED.every((mask, i) => (allData[qualityAt + i]! & mask) === 0);
}

/** A trip is given a good quality. A data set that cannot trip stays as it is. */
export function withTripAt(allData: Uint8Array, value: 0 | 1): Uint8Array {
  const member = tripMemberOf(allData);
  if (!member) return allData;
  const changed = withValue(allData, member, value === 1);
  const { qualityAt } = member;
  if (value === 1 && qualityAt !== undefined)
    DISREGARDED.forEach((mask, i) => (changed[qualityAt + i]! &= ~mask));
  return changed;
}

/** Changes the value alone. Undefined if the data set cannot trip. */
export function withTripFlipped(allData: Uint8Array): Uint8Array | undefined {
  const member = tripMemberOf(allData);
  return member && withValue(allData, member, !isSet(allData, member));
}
