import { expose } from 'comlink';
import * as library from '../../../sim/index.ts';
import { LabService } from './lab-service.ts';

expose({ library, lab: new LabService() });
