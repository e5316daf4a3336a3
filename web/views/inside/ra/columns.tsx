// One column for each factor, at the sender and at the receiver alike.
import { number } from '../../../../sim/base/wording.ts';
import { TABLES, type Factor } from '../../../../sim/features/inside/ra.ts';
import { Arrow, Chip, Label, Show, WIDTH, type DrawingTone } from '../drawing.tsx';
import { brief, hexByte, printable } from '../digits.ts';

export const FIELD_Y = 42;

interface Column {
  x: number;
  /** Null stands for all the factors that there is no room for. */
  index: number | null;
}

/** Chooses the factors to draw: the first few, and the most important of the rest. */
export function columnsOf(count: number, chosen = count - 1): Column[] {
  const indices: Column['index'][] = Array.from({ length: Math.min(count, TABLES + 1) }, (_, i) => i);
  if (count > TABLES + 1) indices.splice(-2, 2, null, chosen);
  const pitch = Math.min(140, WIDTH / indices.length);
  return indices.map((index, i) => ({ index, x: WIDTH / 2 + pitch * (i - (indices.length - 1) / 2) }));
}

/** A template's hash is cut down to `digits`. */
export function valueText(kind: Factor['kind'], value: number | null, digits = 2): string {
  if (value === null) return '–';
  if (kind === 'template') return `${value.toString(16).padStart(6, '0').slice(0, digits)}…`;
  return kind === 'field' ? hexByte(value) : String(value);
}

export function Field({
  x,
  factor: { kind, name, value },
  tone,
}: {
  x: number;
  factor: Factor;
  tone: DrawingTone;
}) {
  const letter = name.startsWith('field') && value !== null && printable(value);
  return (
    <Chip at={[x, FIELD_Y]} width={88} tone={tone}>
      {valueText(kind, value, 6)}
      {letter && ` “${letter}”`}
    </Chip>
  );
}

interface ChainProps {
  columns: Column[];
  factors: Factor[];
  y: number;
  when: boolean;
  toneOf: (index: number) => DrawingTone;
}

/** The running product, under the factors. */
export function Chain({ columns, factors, y, when, toneOf }: ChainProps) {
  return columns.map(({ x, index }, i) => {
    // The last column holds the whole product, whichever factor stands above it.
    const upTo = i === columns.length - 1 ? factors.length - 1 : index;
    return (
      <Show key={i} when={when} order={i}>
        {i > 0 && (
          <Arrow
            through={[
              [columns[i - 1]!.x + 37, y],
              [x - 38, y],
            ]}
          />
        )}
        <Arrow
          through={[
            [x, y - 50],
            [x, y - 17],
          ]}
        />
        {i > 0 && <Label at={[x + 14, y - 35]}>×</Label>}
        <Chip at={[x, y]} tone={upTo === null ? 'ghost' : toneOf(upTo)}>
          {upTo === null ? '…' : brief(factors[upTo]!.product)}
        </Chip>
      </Show>
    );
  });
}

export const More = ({ x, y, count }: { x: number; y: number; count: number }) => (
  <Chip at={[x, y]} width={88} tone="ghost">
    +{number(count - TABLES)}
  </Chip>
);
