import type { GraphScene } from '../../../../sim/kinds/bgpsec/scene.ts';
import type { StationScene } from '../../../../sim/kinds/substation/station.ts';
import type { MapScene } from '../../../../sim/kinds/wireless/channel-monitor.ts';
import type { Started } from '../../../../sim/features/lab/service.ts';
import { bgpsecView } from './bgpsec/index.ts';
import { substationView } from './substation/index.ts';
import { adhocView } from './wireless/adhoc.ts';
import { vehicularView } from './wireless/vehicular.ts';
import type { WorldView } from './world-view.ts';

type Scene = StationScene | MapScene | GraphScene;

function newView(scene: Scene): WorldView {
  if (scene.kind === 'substation') return substationView(scene);
  if (scene.kind === 'bgpsec') return bgpsecView(scene);
  return scene.kind === 'vehicular' ? vehicularView(scene) : adhocView(scene);
}

const views = new WeakMap<object, WorldView>();

/** Returns the same view for as long as the run lasts. */
export function viewOf(run: Pick<Started, 'scene'>): WorldView {
  const scene = run.scene as Scene;
  return views.get(scene) ?? views.set(scene, newView(scene)).get(scene)!;
}
