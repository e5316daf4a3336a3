import { markStudent, setStudent } from '../../sim/features/assignments/service.ts';
import { serveInThread } from '../threads.ts';

serveInThread({ setStudent, markStudent });
