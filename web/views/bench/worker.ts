import { expose } from 'comlink';
import { BenchService } from './service.ts';

expose(new BenchService());
