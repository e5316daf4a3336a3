import { byId } from '../base/validate.ts';
import { KINDS } from '../kinds/index.ts';
import type { Preset } from '../run/kind.ts';

export const PRESETS: readonly Preset[] = KINDS.flatMap(({ presets }) => presets);

export const presetById = (id: string): Preset => byId(PRESETS, id, 'preset');
