import { ATTACKS } from '../auth/attacks/list.ts';
import { DEVICES } from '../auth/devices/built-in.ts';
import { SCHEMES } from '../auth/registry.ts';
import { parametersOf, type Parameter } from '../engine/parameter.ts';
import { PRESETS } from './presets.ts';

interface Entry {
  id: string;
  name: string;
  summary: string;
}

export interface Catalogue {
  schemes: (Entry & { parameters: Parameter[] })[];
  presets: (Entry & { kind: string })[];
  devices: Entry[];
  attacks: Entry[];
  lessons: Entry[];
}

const entry = ({ id, name, summary }: Entry): Entry => ({ id, name, summary });

export const catalogue = (): Catalogue => ({
  schemes: SCHEMES.map((scheme) => ({ ...entry(scheme), parameters: parametersOf(scheme.params) })),
  presets: PRESETS.map((preset) => ({ ...entry(preset), kind: preset.scenario.kind })),
  devices: DEVICES.map(entry),
  attacks: ATTACKS.map(entry),
  lessons: [],
});
