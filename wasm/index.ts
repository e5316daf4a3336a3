import type { Core } from './types.ts';

export type * from './types.ts';

export declare function loadCore(): Promise<Core>;
