// The figure for a scheme with no walk-through. It shows what was sent, what arrived, and the verdict.
import { concatBytes } from '@noble/hashes/utils.js';
import { sameBytes, type Bytes } from '../../../sim/base/bytes.ts';
import { plural } from '../../../sim/base/wording.ts';
import type { Look } from '../../../sim/features/inside/look.ts';
import { narrow, useMode } from '../../ui/modes.ts';
import { Arrow, Chip, Label, Strip, Subject } from './drawing.tsx';
import { verdictTitle } from '../../../sim/features/inside/steps/verdict.ts';

const CELLS = 14;

function Crossing({ x, name, sent, received }: { x: number; name: string; sent: Bytes; received: Bytes }) {
  const differing = [...received.keys()].filter((i) => received[i] !== sent[i]);
  const changes = differing.length + Math.max(0, sent.length - received.length);
  // Each strip starts where its first change is in sight.
  const from = Math.max(0, (differing[0] ?? 0) - CELLS + 2);
  const strip = (y: number, bytes: Bytes, wrong?: number[]) =>
    bytes.length > from ? (
      <Strip
        at={[x, y]}
        width={26 * CELLS}
        bytes={bytes.subarray(from)}
        wrong={wrong?.map((i) => i - from)}
      />
    ) : (
      <Chip at={[x, y]} width={26 * CELLS} tone="ghost" words>
        nothing
      </Chip>
    );
  return (
    <>
      <Label at={[x, 24]} look="strong">
        {name}, {plural(sent.length, 'byte')}
        {from > 0 && `, from byte ${from + 1}`}
      </Label>
      {strip(60, sent)}
      <Arrow
        through={[
          [x, 77],
          [x, 163],
        ]}
      />
      <Label at={[x + 12, 120]} look={changes > 0 ? 'start bad' : 'start'}>
        {changes > 0 ? `${plural(changes, 'byte')} changed` : 'unchanged'}
      </Label>
      {strip(180, received, differing)}
      <Arrow
        through={[
          [x, 197],
          [x, 268],
          [x < 500 ? 423 : 587, 268],
        ]}
      />
    </>
  );
}

export function Journey({ look }: { look: Look }) {
  const { sent, received, verdict } = look;
  // There the words would be cut off, and the heading under the figure has them.
  const onPhone = useMode(narrow);
  return (
    <>
      <Subject x={sameBytes(sent.authenticator, received.authenticator) ? 345 : 668} />
      <Label at={[6, 60]} look="start strong">
        sent
      </Label>
      <Label at={[6, 180]} look="start strong">
        arrived
      </Label>
      <Crossing
        x={300}
        name="message"
        sent={concatBytes(...sent.messages)}
        received={concatBytes(...received.messages)}
      />
      <Crossing x={710} name="authenticator" sent={sent.authenticator} received={received.authenticator} />
      <Chip at={[505, 268]} width={160} height={48} tone="ink" words>
        the verifier
      </Chip>
      <Arrow
        through={[
          [505, 292],
          [505, 336],
        ]}
      />
      <Label at={[505, 360]} look={`big ${verdict === 'ok' ? 'good' : 'bad'}`}>
        {verdict === 'ok' ? '✓' : '✕'} {!onPhone && verdictTitle(look)}
      </Label>
    </>
  );
}
