import type { GraphScene } from './bgpsec/scene.ts';
import type { StationScene } from './substation/station.ts';
import type { MapScene } from './wireless/channel-monitor.ts';

/** What a plan's `scene` holds. */
export type Scene = StationScene | MapScene | GraphScene;
