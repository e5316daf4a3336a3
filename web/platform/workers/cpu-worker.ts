import { expose } from 'comlink';
import { signWithCore } from '../../../sim/auth/supply/cpu-signers.ts';

expose(signWithCore);
