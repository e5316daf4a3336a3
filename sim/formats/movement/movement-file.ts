import type { Trace } from '../../net/movement/trace.ts';
import type { FileNote } from '../file-notes.ts';

/** What every reader of movement gives. */
export interface MovementFile extends Trace {
  notes: FileNote[];
}
