// Turns the Lab's run into a link that gives the same run on another computer.
import type { LaneChoice } from '../../sim/run/common-params.ts';
import { isScenarioInput, type ScenarioInput } from '../../sim/scenarios/changes.ts';
import { namesFile } from '../../sim/run/setup.ts';
import type { LabLink } from '../platform/links/lab-link.ts';
import type { Shown } from './store.ts';

/** Writes out each device that a scenario or a lane gives as the name of a file. */
function withProfiles(written: ScenarioInput, read: Pick<LaneChoice, 'device' | 'devices'>): ScenarioInput {
  const { device, devices } = written;
  return {
    ...written,
    ...(namesFile(device) && { device: read.device }),
    ...(isScenarioInput(devices) && { devices: read.devices }),
  };
}

export function portableRun({ written, scenario, preset, fileName, files }: Shown): LabLink {
  const schemes = (written.schemes as unknown[] | undefined)?.map((lane, i) =>
    isScenarioInput(lane) ? withProfiles(lane, scenario.schemes[i]!) : lane,
  );
  return {
    scenario: { ...withProfiles(written, scenario), ...(schemes && { schemes }) },
    preset,
    name: fileName,
    ...(files.length > 0 && { files }),
  };
}
