import { LaneService } from '../../sim/scenarios/lane-service.ts';
import { serveInThread } from '../threads.ts';

serveInThread(new LaneService());
