// Draws one Montgomery product, first in decimal digits and then in the core's limbs.
import type { MontgomeryWalk } from '../../../../sim/features/inside/montgomery.ts';
import { Chip, Label } from '../drawing.tsx';

const DIGIT = 36;
const UNITS_X = 500;

interface DigitsProps {
  value: bigint;
  y: number;
  /** Places that are left blank. */
  shift?: number;
  cleared?: number;
}

function Digits({ value, y, shift = 0, cleared = 0 }: DigitsProps) {
  return Array.from(String(value))
    .reverse()
    .map((digit, i) => {
      const at = [UNITS_X - DIGIT * (i + shift), y] as const;
      return (
        <g key={i}>
          {i < cleared && <Chip at={at} width={DIGIT - 4} height={34} tone="lit" />}
          <Label at={at} look="big">
            {digit}
          </Label>
        </g>
      );
    });
}

export function ByHand({ walk: { byHand } }: { walk: MontgomeryWalk }) {
  const { a, b, n, rows, inverse, result } = byHand;
  return (
    <>
      <Label at={[270, 24]} look="end strong">
        t = {String(a)} × {String(b)}
      </Label>
      <Digits value={a * b} y={24} />
      {rows.map(({ q, t }, i) => {
        const y = 68 + 92 * i;
        const digit = ((rows[i - 1]?.t ?? a * b) / 10n ** BigInt(i)) % 10n;
        return (
          <g key={i}>
            <Label at={[270, y]} look="end strong">
              + {String(q)} × {String(n)}
            </Label>
            <Digits value={q * n} y={y} shift={i} />
            <Label at={[560, y]} look="start">
              to clear the {String(digit)}: {String(inverse)} × {String(digit)} ends in {String(q)}
            </Label>
            <path className="edge" d={`M296 ${y + 21}H${UNITS_X + 20}`} />
            <Digits value={t} y={y + 46} cleared={i + 1} />
          </g>
        );
      })}
      <Label at={[270, 364]} look="end strong">
        drop the zeros
      </Label>
      <Chip at={[UNITS_X - DIGIT * (rows.length + 1), 364]} width={3 * DIGIT + 8} height={42} tone="lit" />
      <Digits value={result} y={364} shift={rows.length} />
    </>
  );
}

const SHADES = [0.25, 0.45, 0.65, 0.85];
const [LEFT, RIGHT, TOP, BOTTOM] = [120, 890, 34, 366];

export function Staircase({ walk: { real } }: { walk: MontgomeryWalk }) {
  const { rows } = real;
  const columns = rows[0]!.length;
  const [width, height] = [(RIGHT - LEFT) / columns, (BOTTOM - TOP) / rows.length];
  const most = 1 + Math.max(...rows.flat().map(Math.abs));
  // There are thousands of cells, so all cells of one shade share one path.
  const paths = SHADES.map(() => '');
  rows.forEach((limbs, row) =>
    limbs.forEach((limb, i) => {
      if (limb === 0) return;
      const cell = `M${(RIGHT - (i + 1) * width).toFixed(1)} ${(TOP + row * height).toFixed(1)}`;
      paths[Math.floor((SHADES.length * Math.abs(limb)) / most)]! += `${cell}h7.6v6.2h-7.6z`;
    }),
  );
  const middle = (LEFT + RIGHT) / 2;
  return (
    <g className="strip lit">
      <Label at={[LEFT, 14]} look="start">
        high limbs
      </Label>
      <Label at={[middle, 14]} look="strong">
        t, in {columns} limbs
      </Label>
      <Label at={[RIGHT, 14]} look="end">
        low limbs
      </Label>
      {paths.map((d, i) => (
        <path key={i} d={d} fillOpacity={SHADES[i]} />
      ))}
      <Label at={[LEFT - 10, TOP + 4]} look="end strong">
        t = a × a
      </Label>
      <Label at={[LEFT - 10, (TOP + BOTTOM) / 2 - 11]} look="end">
        each row
      </Label>
      <Label at={[LEFT - 10, (TOP + BOTTOM) / 2 + 11]} look="end">
        adds q × p
      </Label>
      <Label at={[LEFT - 10, BOTTOM - 4]} look="end strong">
        row {rows.length - 1}
      </Label>
      <Label at={[790, 290]} look="big">
        zeros
      </Label>
      <path
        className="bracket"
        d={`M${LEFT} ${BOTTOM + 2}v6H${middle - 3}v-6M${middle + 3} ${BOTTOM + 2}v6H${RIGHT}v-6`}
      />
      <Label at={[(LEFT + middle) / 2, 389]} look="strong">
        the result, t / R
      </Label>
      <Label at={[(RIGHT + middle) / 2, 389]}>dropped</Label>
    </g>
  );
}
