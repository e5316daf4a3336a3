// The entry of the page's workers outside the sandbox. A worker's name says which service it loads.
import { expose } from 'comlink';
import { LaneService } from '../../../sim/scenarios/lane-service.ts';
import { LANE_WORKER } from './lane-host.ts';
import { serve, servicesWith } from './services.ts';

const services = servicesWith();

if (self.name === LANE_WORKER) expose(new LaneService());
else serve(services[self.name as keyof typeof services]());
