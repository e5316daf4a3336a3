import { attack, run } from '../../sim/index.ts';
import { openSubject } from '../../sim/study/inside/look.ts';
import type { Engines } from '../../sim/study/lessons/runs.ts';
import { loadCore } from '../../wasm/index.ts';
import { tourOf } from '../../web/inside/tour.ts';

export const engines: Engines = {
  run,
  attack,
  inside: async (subject, changes) => (await openSubject(await loadCore(), subject))(changes),
  tourOf,
};
