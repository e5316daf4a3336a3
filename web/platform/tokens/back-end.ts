import type { BackEnd } from '../../../sim/auth/supply/machine.ts';
import { observable } from '../observable.ts';

/** Who makes the tokens of the Lab's real runs. */
export const backEndChoice = observable<BackEnd>('auto');
