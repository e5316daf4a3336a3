import type { StationScene } from '../../../../sim/scenarios/substation/station.ts';
import { plural } from '../../../../sim/scenarios/wording.ts';
import { COSTS } from '../costs.ts';
import type { WorldView } from '../world-view.ts';
import { drawStation } from './draw.ts';

export function substationView(scene: StationScene): WorldView {
  const count = (role: string) => scene.devices.filter((device) => device.role === role).length;
  const trips = scene.generated && count('mergingUnit') === 0;
  return {
    title: 'Station and process bus',
    raceTitle: trips ? 'From fault to verified trip' : 'From message to verdict',
    description: `A substation of ${plural(scene.bays, 'bay')}, with ${plural(count('relay'), 'relay')} and ${plural(count('mergingUnit'), 'merging unit')}.`,
    featured: ['deadlineMs', 'linkMbps', 'backgroundPercent'],
    frameBytes: scene.frameBytes,
    actions: [
      {
        label: 'Trip a breaker',
        intervention: (earlier) => ({ kind: 'trip', bay: (earlier % scene.bays) + 1 }),
        unavailable: scene.generated ? undefined : 'A capture replays as it is, so it cannot be tripped.',
      },
      { label: 'Forge a message', intervention: () => ({ kind: 'forge' }) },
    ],
    chartSets: [COSTS],
    draw: (context, moment) => drawStation(context, scene, moment),
  };
}
