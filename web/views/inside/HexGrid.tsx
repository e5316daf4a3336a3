// Each part's bytes under its name. A proof can have tens of thousands, so only the rows in sight are drawn.
import { useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react';
import { clamp } from '../../../sim/base/math.ts';
import { useMagnification } from '../../ui/modes.ts';
import { useSize } from '../../ui/use-size.ts';
import type { Part } from './parts.ts';
import { hexByte } from './digits.ts';
import { fieldsInByte } from '../../../sim/features/inside/steps/fields.ts';

const CELL_PX = 24;
/** A generous width for one letter of a name. */
const LETTER_PX = 8;

interface Props {
  parts: Part[];
  /** The index of the selected byte, counted across all parts. */
  cursor: number;
  description: string;
  onMove: (cursor: number) => void;
  onFlip: (cursor: number, bit: number) => void;
}

const tintOf = ({ code, tint }: Part, at: number) =>
  code && fieldsInByte(code, at).some(Boolean) ? 'in-code' : tint;

export function HexGrid({ parts, cursor, description, onMove, onFlip }: Props) {
  const area = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(area) ?? { width: 0, height: 0 };
  const [scrolled, setScrolled] = useState(0);
  const zoom = useMagnification();
  const cell = Math.round(CELL_PX * zoom);
  const nameWidth = Math.min(
    LETTER_PX * zoom * (2 + Math.max(...parts.map(({ name }) => name.length))),
    0.4 * width,
  );
  const room = Math.max(1, Math.floor((width - nameWidth) / cell));
  const columns = room < 8 ? room : room - (room % 4);

  const rows: { part: Part; from: number; start: number; length: number }[] = [];
  let total = 0;
  for (const part of parts) {
    for (let from = 0; from < part.bytes.length; from += columns) {
      const length = Math.min(columns, part.bytes.length - from);
      rows.push({ part, from, start: total, length });
      total += length;
    }
  }
  const row = rows.findLastIndex(({ start }) => start <= cursor);
  useLayoutEffect(() => {
    const element = area.current!;
    element.scrollTop = clamp(element.scrollTop, (row + 1) * cell - element.clientHeight, row * cell);
  }, [row, cell]);

  function press(event: KeyboardEvent): void {
    const inRow = (other = rows[row]!) => other.start + Math.min(cursor - rows[row]!.start, other.length - 1);
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: cursor - 1,
      ArrowRight: cursor + 1,
      ArrowUp: inRow(rows[row - 1]),
      ArrowDown: inRow(rows[row + 1]),
      Home: 0,
      End: total - 1,
    };
    const target = moves[event.key];
    if (target !== undefined) onMove(clamp(target, 0, total - 1));
    else if (event.key === 'Enter' || event.key === ' ') onFlip(cursor, 7);
    else return;
    event.preventDefault();
  }

  const first = Math.floor(scrolled / cell);
  return (
    <div
      ref={area}
      className="inside-hex"
      role="slider"
      tabIndex={0}
      aria-label="Byte. Enter flips its lowest bit."
      aria-valuemin={0}
      aria-valuemax={total - 1}
      aria-valuenow={cursor}
      aria-valuetext={description}
      onKeyDown={total > 0 ? press : undefined}
      onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
    >
      <div style={{ height: rows.length * cell, paddingTop: first * cell, lineHeight: `${cell}px` }}>
        {rows.slice(first, first + Math.ceil(height / cell) + 1).map(({ part, from, start, length }, i) => (
          <div key={start}>
            <b style={{ width: nameWidth }}>{(from === 0 || i === 0) && part.name}</b>
            {Array.from(part.bytes.subarray(from, from + length), (byte, column) => (
              <code
                key={column}
                style={{ width: cell }}
                className={byte === part.sent[from + column] ? tintOf(part, from + column) : 'changed'}
                data-cursor={start + column === cursor || undefined}
                onClick={() => onMove(start + column)}
                onDoubleClick={() => onFlip(start + column, 7)}
              >
                {hexByte(byte)}
              </code>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
