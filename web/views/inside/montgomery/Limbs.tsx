// Draws how each kernel splits the same prime into limbs. A cell's width is its share of the bits.
import { number } from '../../../../sim/base/wording.ts';
import type { MontgomeryWalk } from '../../../../sim/features/inside/montgomery.ts';
import { Label } from '../drawing.tsx';

const [LEFT, RIGHT] = [10, 890];

export function Limbs({ walk: { layouts } }: { walk: MontgomeryWalk }) {
  const scale = (RIGHT - LEFT) / Math.max(...layouts.map(({ bits, limbs }) => bits * limbs.length));
  const pitch = 400 / layouts.length;
  return layouts.map(({ name, note, bits, group, limbs, signed }, row) => {
    const y = pitch * (row + 0.5) - 18;
    const width = bits * scale;
    const left = (i: number) => RIGHT - (i + 1) * width;
    const most = 2 ** (signed ? bits - 1 : bits);
    return (
      <g key={name} className="strip lit">
        <Label at={[LEFT, y - 20]} look="start strong">
          {name}: {limbs.length} limbs of {bits} bits
        </Label>
        <Label at={[RIGHT, y - 20]} look="end">
          {note}
        </Label>
        {limbs.map((limb, i) => (
          <rect
            key={i}
            x={left(i) + 0.75}
            y={y}
            width={width - 1.5}
            height={36}
            fillOpacity={0.1 + (0.8 * Math.abs(limb)) / most}
          />
        ))}
        {limbs.map(
          (_, i) =>
            i % group === 0 && (
              <rect
                key={i}
                className="frame"
                x={left(i + group - 1)}
                y={y}
                width={group * width}
                height={36}
                rx={3}
              />
            ),
        )}
        <Label at={[RIGHT, y + 56]} look="end mono">
          …{' '}
          {limbs
            .slice(0, Math.floor(142 / bits))
            .reverse()
            .map((limb) => number(limb).replace('-', '−'))
            .join(' │ ')}
        </Label>
      </g>
    );
  });
}
