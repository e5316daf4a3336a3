import { ethernet } from './ethernet/ethernet.ts';
import type { LanModel, RadioModel } from './link.ts';
import { lteV2x } from './lte-v2x/lte-v2x.ts';
import { hsr } from './redundancy/hsr.ts';
import { prp } from './redundancy/prp.ts';
import { wifi } from './wifi/wifi.ts';

/** The link models by id. Each takes its own settings, and returns a model that every lane of the run opens. */
export const LINK_MODELS = {
  ethernet,
  prp,
  hsr,
  wifi,
  'lte-v2x': lteV2x,
} satisfies Record<string, (...settings: never[]) => LanModel | RadioModel>;
