import { byId } from '../../base/validate.ts';
import { adHoc } from './ad-hoc/index.ts';
import { haa } from './haa.ts';
import { lazyAggregate } from './lazy-aggregate.ts';
import { lomos } from './lomos/index.ts';
import type { Paper } from './paper.ts';
import { ra } from './ra/index.ts';

export const PAPERS: readonly Paper[] = [ra, haa, lazyAggregate, lomos, adHoc];

export const paperById = (id: string): Paper => byId(PAPERS, id, 'paper');
