import { ATTACKS } from '../auth/attacks/list.ts';
import { DEVICES } from '../auth/devices/built-in.ts';
import { SCHEMES } from '../auth/registry.ts';
import { SAMPLE_STREAM } from '../auth/layer/sample-stream.ts';
import type { Scheme } from '../auth/scheme.ts';
import { cautionOf, type Caution, type Traits } from '../auth/traits.ts';
import { parametersOf, type Parameter } from '../base/parameter.ts';
import { PRESETS } from './presets.ts';

interface Entry {
  id: string;
  name: string;
  summary: string;
}

export interface ScenarioCatalogue {
  /** Traits are at the default parameters, for messages of 48 bytes with 16 essential bits and two receivers. */
  schemes: (Entry & Traits & { backEnd: string; caution: Caution | null; parameters: Parameter[] })[];
  presets: (Entry & { kind: string })[];
  /** `library` is null if the source does not name it. */
  devices: (Entry & { class: string; year: number; library: string | null })[];
  attacks: Entry[];
  lessons: Entry[];
}

const entry = ({ id, name, summary }: Entry): Entry => ({ id, name, summary });

function schemeEntry(scheme: Scheme): ScenarioCatalogue['schemes'][number] {
  const traits = scheme.traits(scheme.params.parse({}), SAMPLE_STREAM);
  const { backEnd = 'C core', params } = scheme;
  return {
    ...entry(scheme),
    ...traits,
    backEnd,
    caution: cautionOf(traits),
    parameters: parametersOf(params),
  };
}

export const catalogue = (lessons: readonly Entry[]): ScenarioCatalogue => ({
  schemes: SCHEMES.map(schemeEntry),
  presets: PRESETS.map((preset) => ({ ...entry(preset), kind: preset.scenario.kind })),
  devices: DEVICES.map((device) => ({
    ...entry(device),
    class: device.class,
    year: device.year,
    library: device.library ?? null,
  })),
  attacks: ATTACKS.map(entry),
  lessons: lessons.map(entry),
});
