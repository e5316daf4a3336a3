// A file that is given beside a scenario, under the key that suits it.
import { InputError } from '../base/input-error.ts';
import type { OpenedFile } from '../formats/open-file.ts';
import type { ScenarioInput } from './changes.ts';
import { kindOf } from '../kinds/index.ts';
import { asFileName, namesFile } from '../run/setup.ts';

export const KEYS: Partial<Record<OpenedFile['content'], string>> = {
  capture: 'capture',
  'station description': 'scl',
  'table of messages': 'messages',
  'movement trace': 'movement',
  'map of AS relationships': 'topology',
  'device profile': 'device',
};

export function joinedBy(scenario: ScenarioInput, file: OpenedFile): ScenarioInput {
  const { name, content } = file;
  const { id, fileKeys } = kindOf(scenario);
  const key = KEYS[content];
  if (key === undefined || ![...fileKeys, 'device'].includes(key))
    throw new InputError(`${name} is a ${content}, which cannot join this ${id} run; give it alone`);
  const taken = scenario[key];
  if (key === 'scl' && taken !== undefined) return { ...scenario, scl: [taken, name].flat().sort() };
  if (key === 'device' ? namesFile(taken) : taken !== undefined)
    throw new InputError(
      `${name}: a run takes one ${content}, and this one has ${taken as string}${key === 'capture' ? '; join the two with mergecap' : ''}`,
    );
  return {
    ...scenario,
    [key]: key === 'device' ? asFileName(name) : name,
  };
}
