// The exponent's leading bits, read in three ways. Each box is one multiplication.
import { toBigInt } from '../../../../shaders/integers.ts';
import { number } from '../../../../sim/base/wording.ts';
import type { MontgomeryWalk } from '../../../../sim/features/inside/montgomery.ts';
import { Chip, Label, Power } from '../drawing.tsx';

const SHOWN = 44;
const PITCH = 19.4;

export function Windows({ walk: { halves, windows } }: { walk: MontgomeryWalk }) {
  const { exponent } = halves[0];
  const length = 8 * exponent.length;
  const bits = Array.from(toBigInt(exponent).toString(2).padStart(length, '0').slice(0, SHOWN));
  const x = (i: number) => 20 + PITCH * i;
  const ones = bits.flatMap((bit, i) => (bit === '1' ? [{ position: length - 1 - i, value: 1 }] : []));
  const ways = [
    { name: 'Bit by bit', bits: 1, windows: ones, tableEntries: 0, products: windows.plain },
    { name: `The core: fixed windows of ${windows.core.bits} bits`, ...windows.core },
    { name: `The GPU: windows of ${windows.gpu.bits} bits that end in a 1`, ...windows.gpu },
  ];
  return ways.map((way, row) => {
    const y = 60 + 134 * row;
    return (
      <g key={row}>
        <Label at={[10, y - 40]} look="start strong">
          {way.name}
        </Label>
        <Label at={[890, y - 40]} look="end strong">
          {number(way.products)} products{way.tableEntries > 0 && `, a table of ${way.tableEntries}`}
        </Label>
        {way.windows.map(({ position, value }) => {
          const last = length - 1 - position;
          if (last >= SHOWN) return null;
          const first = Math.max(0, last - way.bits + 1);
          const centre = x((first + last) / 2);
          return (
            <g key={position}>
              <Chip at={[centre, y]} width={PITCH * (last - first + 1) - 3} height={34} tone="lit" />
              <Label at={[centre, y + 36]}>
                {way.bits === 1 ? 'x' : <Power base="x" exponent={value} />}
              </Label>
            </g>
          );
        })}
        {[...bits, '…'].map((bit, i) => (
          <Label key={i} at={[x(i), y]} look="mono">
            {bit}
          </Label>
        ))}
      </g>
    );
  });
}
