import type { Paper } from '../paper.ts';
import { addedBySigning, downloads, roundTripPlot, roundTrips } from './demonstrator.ts';
import { newcomerPlot, newcomers, scaling } from './keys.ts';
import { cpuPerNode, crossovers, levelPlots, times } from './levels.ts';
import { recommendations, routeLengths, routePlot } from './routes.ts';

export const adHoc: Paper = {
  id: 'ad-hoc',
  name: 'Signatures in ad hoc networks',
  citation: 'RSA against ECDSA over several hops',
  setUp:
    'RSA and ECDSA over binary fields on a 206 MHz Sharp Zaurus, with 802.11b. The source signs and every relay verifies.',
  sections: [
    crossovers,
    cpuPerNode,
    routeLengths,
    roundTrips,
    addedBySigning,
    downloads,
    recommendations,
    scaling,
    newcomers,
    times,
  ],
  errata: [],
  plots: [...levelPlots, roundTripPlot, routePlot, newcomerPlot],
};
