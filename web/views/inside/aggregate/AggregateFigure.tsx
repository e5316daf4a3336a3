// Draws the path of signers. Under it are one hop's work and the signature sizes so far.
import { sameBytes } from '../../../../sim/base/bytes.ts';
import type { AggregateWalk } from '../../../../sim/features/inside/aggregate.ts';
import type { Look } from '../../../../sim/features/inside/look.ts';
import { number } from '../../../../sim/base/wording.ts';
import { Arrow, Chip, Label, Show, Subject } from '../drawing.tsx';
import { Rails } from './Rails.tsx';

const MOST_SIGNERS = 6;

function Path({ hops, hop, peeling }: { hops: number; hop: number; peeling: boolean }) {
  const count = Math.min(hops, MOST_SIGNERS);
  const first = Math.max(0, Math.min(hop - 2, hops - count));
  const pitch = 790 / count;
  const x = (i: number) => 55 + pitch * (i - first);
  return (
    <>
      {Array.from({ length: count }, (_, i) => first + i).map((i) => (
        <g key={i}>
          <Arrow
            through={[
              [x(i) + 46, 24],
              [x(i + 1) - 48, 24],
            ]}
          />
          <Chip
            at={[x(i), 24]}
            width={90}
            height={36}
            words
            tone={i === hop ? 'ink' : i < hop ? 'lit' : 'ghost'}
          >
            signer {i + 1}
          </Chip>
        </g>
      ))}
      <Chip at={[845, 24]} width={90} height={36} words tone={peeling ? 'lit' : 'ghost'}>
        {first + count < hops ? '…' : 'verifier'}
      </Chip>
      <g className="moves" style={{ transform: `translateX(${x(hop)}px)` }}>
        <path className="pointer" d="M0 47l9 12h-18z" />
      </g>
    </>
  );
}

const BASE_Y = 356;
const TALLEST = 250;
const [AGGREGATE_X, PLAIN_X] = [745, 850];

/** The aggregate's size beside that of one plain signature for each hop. */
function Stacks({ walk: { k, sizes }, hops }: { walk: AggregateWalk; hops: number }) {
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

export function AggregateFigure({ walk, look, step }: { walk: AggregateWalk; look: Look; step: string }) {
  const { signing, checking, check } = walk;
  const peeling = !step.startsWith('sign');
  // The hop at which a check stopped the peeling, or −1.
  const stopped = signing.findLastIndex((_, i) => !checking[i]);
  const wanted = step === 'verdict' ? 0 : Number(step.split('-')[1]) - 1;
  const hop = peeling ? Math.max(wanted, stopped) : wanted;
  const layer = (peeling ? checking : signing)[hop];
  const message = (peeling ? look.received : look.sent).messages[hop]!;
  return (
    <>
      <Path hops={signing.length} {...{ hop, peeling }} />
      {layer ? (
        <Rails
          {...{ layer, message }}
          signed={peeling ? (look.hostile ? layer : signing[hop]) : undefined}
          edited={!sameBytes(message, look.sent.messages[hop]!)}
          judged={step === 'verdict'}
        />
      ) : (
        <>
          <Subject x={340} />
          <Label at={[340, 210]} look="big bad">
            ✕ The {check} check fails at signer {hop + 1}
          </Label>
          <Label at={[340, 250]}>The verifier peels no further.</Label>
        </>
      )}
      <Stacks walk={walk} hops={hop + 1} />
    </>
  );
}
