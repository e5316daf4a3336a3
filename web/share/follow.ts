import type { LabStore } from '../lab/store.ts';
import { place } from '../views.ts';
import { unpack } from './pack.ts';

export function followAddress(lab: LabStore): void {
  let known: string | undefined;
  const read = () => {
    const { run } = place.get().params;
    if (run !== undefined && run !== known) lab.open(unpack(run));
    known = run;
  };
  read();
  place.subscribe(read);
}
