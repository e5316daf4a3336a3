import { plural } from '../../../../../sim/base/wording.ts';
import type { StationScene } from '../../../../../sim/kinds/substation/station.ts';
import type { WorldView } from '../world-view.ts';
import { drawStation } from './draw.ts';
import { failureOf } from './links.ts';

const NETWORKS = { none: '', prp: ', on the two networks of PRP', hsr: ', in an HSR ring' };

export function substationView(scene: StationScene): WorldView {
  const count = (role: string) => scene.devices.filter((device) => device.role === role).length;
  const { trippable } = scene;
  const unavailable =
    trippable.length > 0 ? undefined : 'This traffic replays as it is, with no GOOSE to trip.';
  return {
    title: 'Station and process bus',
    description: `A substation of ${plural(scene.bays, 'bay')}, with ${plural(count('relay'), 'relay')} and ${plural(count('mergingUnit'), 'merging unit')}${NETWORKS[scene.redundancy]}.`,
    featured: ['deadlineMs', 'linkMbps', 'backgroundPercent'],
    actions: [
      {
        label: 'Trip a breaker',
        intervention: (earlier) => ({ kind: 'trip', bay: trippable[earlier % trippable.length]! + 1 }),
        unavailable,
      },
      ...(scene.imported
        ? [{ label: 'Trip every bay', intervention: () => ({ kind: 'storm' }), unavailable }]
        : []),
      ...(scene.hasGroupKeys ? [{ label: 'Miss a key', intervention: () => ({ kind: 'miss-key' }) }] : []),
      { label: 'Forge a message', intervention: () => ({ kind: 'forge' }) },
    ],
    links: scene.links.map((link) => ({ name: link.name, failsAt: link.failsAt, failure: failureOf(link) })),
    draw: (context, moment) => drawStation(context, scene, moment),
  };
}
