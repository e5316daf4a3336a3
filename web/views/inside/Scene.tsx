// One step's figure.
import type { Look } from '../../../sim/features/inside/look.ts';
import { AggregateFigure } from './aggregate/AggregateFigure.tsx';
import { Journey } from './Journey.tsx';
import { LomosFigure } from './lomos/LomosFigure.tsx';
import { MontgomeryFigure } from './montgomery/MontgomeryFigure.tsx';
import { RaFigure } from './ra/RaFigure.tsx';

export function Scene({ look, step }: { look: Look; step: string }) {
  const { walk, hostile } = look;
  switch (walk?.kind) {
    case 'ra':
      return <RaFigure {...{ walk, step, hostile }} />;
    case 'lomos':
      return <LomosFigure {...{ walk, step }} />;
    case 'aggregate':
      return <AggregateFigure {...{ walk, look, step }} />;
    case 'montgomery':
      return <MontgomeryFigure {...{ walk, look, step }} />;
    case undefined:
      return <Journey look={look} />;
  }
}
