import { expose } from 'comlink';
import { PapersService } from './service.ts';

expose(new PapersService());
