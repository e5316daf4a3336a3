// The aggregate's size beside that of one plain signature for each hop.
import { number } from '../../../../sim/base/wording.ts';
import type { AggregateWalk } from '../../../../sim/features/inside/aggregate.ts';
import { Chip, Label, Show } from '../drawing.tsx';

const BASE_Y = 356;
const TALLEST = 250;
const [AGGREGATE_X, PLAIN_X] = [745, 850];

export function Stacks({ walk: { k, sizes }, hops }: { walk: AggregateWalk; hops: number }) {
  const scale = TALLEST / Math.max(sizes.length * k, sizes.at(-1)!);
  const block = (x: number, from: number, to: number) => ({
    at: [x, BASE_Y - (scale * (from + to)) / 2] as const,
    width: 76,
    height: scale * (to - from),
  });
  const total = (x: number, bytes: number) => (
    <g className="moves" style={{ transform: `translateY(${-scale * bytes}px)` }}>
      <Label at={[x, BASE_Y - 16]} look="strong">
        {number(bytes)} B
      </Label>
    </g>
  );
  return (
    <>
      <path className="edge" d="M680 84V392" />
      <Chip {...block(AGGREGATE_X, 0, k)} tone="lit">
        {scale * k > 20 ? 'x' : undefined}
      </Chip>
      {sizes.map((size, hop) => (
        <Show key={hop} when={hop < hops} from={[0, -24]}>
          <Chip {...block(AGGREGATE_X, sizes[hop - 1] ?? k, size)} tone="solid" />
          <Chip {...block(PLAIN_X, hop * k, (hop + 1) * k)}>
            {scale * k > 20 ? `sig ${hop + 1}` : undefined}
          </Chip>
        </Show>
      ))}
      {total(AGGREGATE_X, sizes[hops - 1]!)}
      {total(PLAIN_X, hops * k)}
      <Label at={[AGGREGATE_X, 378]}>aggregate</Label>
      <Label at={[PLAIN_X, 378]}>plain RSA</Label>
    </>
  );
}
