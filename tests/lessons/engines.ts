import { attack, run } from '../../sim/index.ts';
import { openSubject } from '../../sim/features/inside/look.ts';
import type { Engines } from '../../sim/features/lessons/runs.ts';
import { loadCore } from '../../wasm/index.ts';

export const engines: Engines = {
  run,
  attack,
  inside: async (subject, changes) => (await openSubject(await loadCore(), subject))(changes),
};
