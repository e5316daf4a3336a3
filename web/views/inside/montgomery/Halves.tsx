import { sameBytes } from '../../../../sim/base/bytes.ts';
import { number } from '../../../../sim/base/wording.ts';
import type { MontgomeryWalk } from '../../../../sim/features/inside/montgomery.ts';
import { Arrow, Label, Show, Strip } from '../drawing.tsx';

export function Halves({ walk: { x, halves, s, back }, joined }: { walk: MontgomeryWalk; joined: boolean }) {
  const checked = sameBytes(back, x);
  return (
    <>
      <Label at={[450, 12]} look="strong">
        x, the message’s hash: {number(8 * x.length)} bits
      </Label>
      <Strip at={[450, 44]} width={680} bytes={x} />
      {halves.map(({ residue, power }, i) => {
        const [name, centre] = i === 0 ? ['p', 250] : ['q', 650];
        return (
          <g key={name}>
            <Arrow
              through={[
                [centre, 61],
                [centre, 113],
              ]}
            />
            <Label at={[centre + 12, 86]} look="start">
              mod {name}
            </Label>
            <Strip at={[centre, 130]} width={340} bytes={residue} />
            <Arrow
              through={[
                [centre, 147],
                [centre, 223],
              ]}
            />
            <Label at={[centre + 12, 174]} look="start">
              a {number(8 * power.length)}-bit power
            </Label>
            <Label at={[centre + 12, 196]} look="start small">
              in SIMD lane {i}
            </Label>
            <Strip at={[centre, 240]} width={340} bytes={power} />
            <Label at={[i === 0 ? 56 : 844, 240]} look="big">
              s
              <tspan dy="0.3em" fontSize="0.7em">
                {name}
              </tspan>
            </Label>
            <Show when={joined}>
              <Arrow
                through={[
                  [centre, 257],
                  [centre, 317],
                ]}
              />
            </Show>
          </g>
        );
      })}
      <Show when={joined} order={1} from={[0, -30]}>
        <Label at={[450, 290]}>Garner’s formula</Label>
        <Label at={[86, 334]} look="big">
          s
        </Label>
        <Strip at={[450, 334]} width={680} bytes={s} />
      </Show>
      <Show when={joined} order={4}>
        <Arrow
          through={[
            [792, 334],
            [884, 334],
            [884, 44],
            [794, 44],
          ]}
        />
        <Label at={[450, 378]} look={`strong ${checked ? 'good' : 'bad'}`}>
          {checked ? '✓ the public key takes s back to x' : '✕ the public key does not take s back to x'}
        </Label>
      </Show>
    </>
  );
}
