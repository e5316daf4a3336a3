import type { Scene } from '../../../../sim/kinds/scene.ts';
import type { Started } from '../../../../sim/features/lab/service.ts';
import { bgpsecView } from './bgpsec/index.ts';
import { substationView } from './substation/index.ts';
import { adhocView } from './wireless/adhoc.ts';
import { vehicularView } from './wireless/vehicular.ts';
import type { WorldView } from './world-view.ts';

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
