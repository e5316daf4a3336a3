import { signWithCore } from '../../sim/auth/supply/cpu-signers.ts';
import { serveInThread } from '../threads.ts';

serveInThread(signWithCore);
