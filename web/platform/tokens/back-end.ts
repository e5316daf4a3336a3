import { createStore } from 'zustand';
import type { BackEnd } from '../../../sim/auth/supply/machine.ts';

/** Who makes the tokens of the Lab's real runs. */
export const backEndChoice = createStore<BackEnd>(() => 'auto');
