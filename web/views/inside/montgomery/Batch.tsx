// How shaders/ lays out a batch of private operations. One cell is one invocation.
import { number } from '../../../../sim/base/wording.ts';
import type { MontgomeryWalk } from '../../../../sim/features/inside/montgomery.ts';
import { Arrow, Chip, Label } from '../drawing.tsx';

/** This is not a multiple of the workgroup size, so that the figure shows some idle GPU lanes. */
const ITEMS = 150;
const SIDE = 8;
const CELL = 9;
const GROUP = SIDE * CELL + 10;

function Workgroups({ x, y, lanes }: { x: number; y: number; lanes: number }) {
  return Array.from({ length: Math.ceil(ITEMS / lanes) }, (_, group) => {
    const left = x + group * (GROUP + 6);
    return (
      <g key={group} className="strip lit">
        <Chip at={[left + GROUP / 2, y]} width={GROUP} height={GROUP} />
        {Array.from({ length: lanes }, (__, lane) => {
          const item = group * lanes + lane;
          return (
            <rect
              key={lane}
              className={item === 0 ? 'marked' : undefined}
              x={left + 6 + CELL * (lane % SIDE)}
              y={y - GROUP / 2 + 6 + CELL * Math.floor(lane / SIDE)}
              width={CELL - 2}
              height={CELL - 2}
              fillOpacity={item === 0 ? 1 : item < ITEMS ? 0.7 : 0.12}
            />
          );
        })}
      </g>
    );
  });
}

export function Batch({ walk: { lanes, windows } }: { walk: MontgomeryWalk }) {
  return (
    <>
      <Label at={[60, 16]} look="strong">
        CPU
      </Label>
      <Label at={[450, 16]} look="strong">
        GPU: one cell is one invocation, one box a workgroup of {lanes}
      </Label>
      <Label at={[850, 16]} look="strong">
        CPU
      </Label>
      <Chip at={[455, 216]} width={650} height={356} tone="ghost" />
      <Chip at={[54, 216]} width={112} height={44} tone="ink" words>
        {ITEMS} hashes
      </Chip>
      {['p', 'q'].map((prime, i) => {
        const y = 136 + 160 * i;
        return (
          <g key={prime}>
            <Arrow
              through={[
                [108, 216],
                [144, 216],
                [144, y],
                [168, y],
              ]}
            />
            <Label at={[300, y - 60]} look="strong">
              the power mod {prime}
            </Label>
            <Workgroups x={170} {...{ y, lanes }} />
            <Label at={[300, y + 58]} look="small">
              {i === 0
                ? `${number(windows.gpu.products)} products, all in step`
                : 'its own program, in its own workgroups'}
            </Label>
            <Arrow
              through={[
                [430, y],
                [466, y],
                [466, 204 + 24 * i],
                [504, 204 + 24 * i],
              ]}
            />
          </g>
        );
      })}
      <Label at={[636, 156]} look="strong">
        join the halves mod n
      </Label>
      <Workgroups x={506} y={216} lanes={lanes} />
      <Label at={[636, 274]} look="small">
        2 products and a sum
      </Label>
      <Label at={[636, 350]} look="small">
        The first cell is this message.
      </Label>
      <Label at={[636, 372]} look="small">
        Faint cells idle.
      </Label>
      <Arrow
        through={[
          [766, 216],
          [796, 216],
        ]}
      />
      <Chip at={[848, 216]} width={100} height={44} tone="ink" words>
        check all
      </Chip>
    </>
  );
}
