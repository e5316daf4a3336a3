// The bytes as they arrive, and the bits of one of them.
import type { MessageEdits } from '../../../sim/features/inside/changes.ts';
import { plural } from '../../../sim/base/wording.ts';
import { setParams } from '../../platform/router.ts';
import { flipParam } from '../../platform/links/inside-address.ts';
import { fieldsInByte, namesOf } from '../../../sim/features/inside/steps/fields.ts';
import { HexGrid } from './HexGrid.tsx';
import type { Part } from './parts.ts';
import { hexByte, printable } from './digits.ts';

const BITS = [0, 1, 2, 3, 4, 5, 6, 7];

function locate(parts: Part[], cursor: number) {
  const part = parts.find(({ bytes }) => (cursor -= bytes.length) < 0);
  return part && { part, at: cursor + part.bytes.length };
}

function meaningOf({ code, meaning }: Part, at: number): string {
  if (!code) return meaning;
  const inCode = fieldsInByte(code, at).filter((field) => field !== undefined);
  if (inCode.length === 0) return 'This byte is in the template.';
  if (inCode.length === BITS.length) return `This byte is in the code (${namesOf(inCode)}).`;
  return `Marked: the code (${namesOf(inCode)}). The rest is in the template.`;
}

interface Props {
  parts: Part[];
  flips: MessageEdits['flips'];
  /** The index of the selected byte, counted across all parts. */
  cursor: number;
  onMove: (cursor: number) => void;
}

export function Bytes({ parts, flips, cursor: wanted, onMove }: Props) {
  const cursor = Math.min(wanted, parts.reduce((sum, { bytes }) => sum + bytes.length, 0) - 1);
  const place = locate(parts, cursor);
  if (!place || cursor < 0) return <section className="card inside-bytes">Nothing arrives.</section>;
  const { part, at } = place;
  const byte = part.bytes[at]!;
  const fields = fieldsInByte(part.code ?? [], at);
  const letter = part.side === 'message' && printable(byte);
  const description = `${part.name}, byte ${at + 1} of ${part.bytes.length}: ${hexByte(byte)}${letter ? ` “${letter}”` : ''}`;

  function flip(where: number, bit: number): void {
    const {
      part: { side, offset },
      at: within,
    } = locate(parts, where)!;
    const chosen = 8 * (offset + within) + bit;
    const others = flips[side].filter((one) => one !== chosen);
    setParams({
      flip: flipParam({
        ...flips,
        [side]: others.length < flips[side].length ? others : [...others, chosen],
      }),
    });
  }

  return (
    <section className="card inside-bytes" aria-label="The bytes that arrive">
      <HexGrid {...{ parts, cursor, description, onMove }} onFlip={flip} />
      <div className="inside-byte">
        <h2>{description}</h2>
        <div role="group" aria-label="Flip a bit of this byte">
          {BITS.map((bit) => (
            <button
              key={bit}
              className={fields[bit] && 'in-code'}
              aria-label={`${(byte >> (7 - bit)) & 1}, ${fields[bit] ? 'in the code, ' : ''}bit ${7 - bit}`}
              aria-pressed={flips[part.side].includes(8 * (part.offset + at) + bit)}
              onClick={() => flip(cursor, bit)}
            >
              {(byte >> (7 - bit)) & 1}
            </button>
          ))}
          <span>Press a bit to flip it</span>
        </div>
        <p>{meaningOf(part, at)}</p>
      </div>
    </section>
  );
}

/** This is more bytes than fit on a line, so the line ends in an ellipsis. */
const FIRST_BYTES = 80;

/** Draws the parts of the packet to scale, and says what each is for. */
export function Anatomy({ parts }: { parts: Part[] }) {
  return (
    <div className="inside-anatomy">
      <div className="inside-scale" aria-hidden>
        {parts.map(({ name, bytes, tint }, i) => (
          <span key={i} className={tint} style={{ flexGrow: bytes.length }}>
            <span>{name}</span>
          </span>
        ))}
      </div>
      <dl>
        {parts.map(({ name, bytes, meaning, tint }, i) => (
          <div key={i}>
            <dt className={tint}>{name}</dt>
            <dd>{plural(bytes.length, 'byte')}</dd>
            <dd>
              {meaning}
              <code>{Array.from(bytes.subarray(0, FIRST_BYTES), hexByte).join(' ')}</code>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
