// How a stream's messages are cut into fields, and what the tables for them hold.
import { KeyError } from '../../../engine/input-error.ts';
import type { Bytes } from '../../bytes.ts';
import type { Stream } from '../../protocol.ts';
import { MOST_FIELDS, type Params } from './params.ts';

type Coverage = Pick<Params, 'coverage'>;

const fieldCount = ({ coverage }: Coverage, stream: Stream) =>
  coverage === 'whole' ? stream.maxPayloadBytes : Math.ceil(stream.essential.bits / 8);

/** The values of each part of the time. Only the present year is kept. */
const TIME_ENTRIES = [1, 12, 31, 24, 60, 60, 1000];

/** A field has an entry for each byte and, where messages vary in length, one for none. */
export const tableEntries = (chosen: Coverage, epochParts: number, stream: Stream): number =>
  TIME_ENTRIES.slice(epochParts).reduce((sum, entries) => sum + entries, 0) +
  fieldCount(chosen, stream) * (chosen.coverage === 'whole' ? 257 : 256);

/** Every byte, and then none. */
const FIELDS = Array.from({ length: 257 }, (_, byte) => Uint8Array.from(byte < 256 ? [byte] : []));

export function fieldsFor(scheme: string, chosen: Coverage, stream: Stream) {
  const whole = chosen.coverage === 'whole';
  const count = fieldCount(chosen, stream);
  if (count > MOST_FIELDS) {
    throw new KeyError(
      ['coverage'],
      `${stream.name} needs ${count} fields; ${scheme} takes up to ${MOST_FIELDS}`,
    );
  }
  const places = [...Array(count).keys()];
  const covered = (payload: Bytes) => (whole ? payload : stream.essential.of(payload));
  return {
    count,
    coveredBits: whole ? ('all' as const) : stream.essential.bits,
    covered,
    fit: (payload: Bytes) => !whole || payload.length <= count,
    /** One field per byte. Past the end of a short message the fields are empty, so its length is signed. */
    of(payload: Bytes): Bytes[] {
      const bytes = covered(payload);
      return places.map((i) => FIELDS[bytes[i] ?? 256]!);
    },
  };
}
