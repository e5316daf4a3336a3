// The charts of a run, which the Lab and the report both show.
import type { Scene } from '../../../kinds/scene.ts';
import { BGPSEC_CHARTS } from './bgpsec.ts';
import { COSTS } from './costs.ts';
import type { ChartSet, LabChart } from './lane-charts.ts';
import { TRANSFER_TIMES } from './transfer-times.ts';
import { CHANNEL_CHARTS, ROUTE_CHARTS, UPDATE_CHARTS } from './wireless.ts';

export function chartsOf(scene: Scene): { raceTitle: string; sets: ChartSet[] } {
  switch (scene.kind) {
    case 'substation': {
      const trips = !scene.recorded && scene.devices.every(({ role }) => role !== 'mergingUnit');
      return {
        raceTitle: trips ? 'From fault to verified trip' : 'From message to verdict',
        sets: scene.hasClasses ? [COSTS, TRANSFER_TIMES] : [COSTS],
      };
    }
    case 'vehicular':
      return {
        raceTitle: 'From message to verdict',
        // Lessons name a chart by its number, so a new set goes last.
        sets: [...(scene.crowded ? [CHANNEL_CHARTS, COSTS] : [COSTS, CHANNEL_CHARTS]), UPDATE_CHARTS],
      };
    case 'adhoc':
      return { raceTitle: 'From source to destination', sets: [ROUTE_CHARTS, COSTS] };
    case 'bgpsec':
      return { raceTitle: 'From announcement to verified route', sets: BGPSEC_CHARTS };
  }
}

/** An address, a lesson and Present mode number the charts: the race is 1, and these follow from 2. */
export const chartsAfterRace = (sets: ChartSet[]): LabChart[] => [
  ...new Set(sets.flatMap(({ charts }) => charts)),
];
