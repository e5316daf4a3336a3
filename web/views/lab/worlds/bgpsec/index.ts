import { number } from '../../../../../sim/base/wording.ts';
import type { GraphScene } from '../../../../../sim/kinds/bgpsec/scene.ts';
import type { WorldView } from '../world-view.ts';
import { draw } from './draw.ts';
import { layOut } from './layout.ts';

export function bgpsecView(scene: GraphScene): WorldView {
  const layout = layOut(scene);
  const drawn = scene.asns.length;
  const ases = `${drawn < scene.ases ? `${number(drawn)} of ` : ''}${number(scene.ases)} ASes`;
  return {
    title: ases,
    description: `A graph of ${ases} by tier, providers above their customers, with each one’s route to the latest prefix.`,
    featured: ['verify', 'keyFetchMs', 'announcements'],
    actions: [
      { label: 'Fail a link', intervention: () => ({ kind: 'fail-link' }) },
      { label: 'Forge a route', intervention: () => ({ kind: 'forge' }) },
    ],
    draw: (context, moment) => draw(context, scene, layout, moment),
  };
}
