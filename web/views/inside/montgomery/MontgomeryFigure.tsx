import { sameBytes } from '../../../../sim/base/bytes.ts';
import type { Look } from '../../../../sim/features/inside/look.ts';
import type { MontgomeryWalk } from '../../../../sim/features/inside/montgomery.ts';
import { TwoSides } from '../TwoSides.tsx';
import { Batch } from './Batch.tsx';
import { Halves } from './Halves.tsx';
import { Limbs } from './Limbs.tsx';
import { ByHand, Staircase } from './Reduction.tsx';
import { Windows } from './Windows.tsx';

const SCENES: Partial<Record<string, typeof Limbs | typeof Batch>> = {
  limbs: Limbs,
  'by-hand': ByHand,
  reduce: Staircase,
  windows: Windows,
  batch: Batch,
};

export function MontgomeryFigure({ walk, look, step }: { walk: MontgomeryWalk; look: Look; step: string }) {
  const Scene = SCENES[step];
  if (Scene) return <Scene walk={walk} />;
  if (step !== 'verdict') return <Halves walk={walk} joined={step === 'recombine'} />;
  const { hash, power, e } = walk.checking;
  const s = look.received.authenticator;
  return (
    <TwoSides
      y={200}
      name="the message’s hash"
      expected={hash}
      {...{ s, e, power }}
      sChanged={!sameBytes(s, walk.s)}
      raised
      met
    />
  );
}
