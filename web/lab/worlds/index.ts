import type { StationScene } from '../../../sim/scenarios/substation/station.ts';
import { substationView } from './substation/index.ts';
import type { WorldView } from './world-view.ts';

export const viewOf = (scene: unknown): WorldView => substationView(scene as StationScene);
