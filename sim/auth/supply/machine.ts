import type { Adapter, Gpu } from '../../../shaders/index.ts';
import type { Core, RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';

export const BACK_ENDS = ['auto', 'gpu', 'wasm'] as const;
export type BackEnd = (typeof BACK_ENDS)[number];
/** A back end that really signs. `auto` chooses between them. */
export type Maker = Exclude<BackEnd, 'auto'>;

/** The host's timer, GPU and signing workers. The timer decides which back end signs, but never affects a value. */
export interface Machine {
  core: Core;
  nowMs: () => number;
  findAdapter: () => Promise<Adapter>;
  openGpu: () => Promise<Gpu>;
  /** Does what `core.rsa.privateOp` does, and shares the operands among workers. */
  privateOpOnCpu: (key: RsaPrivateKey, operands: Bytes[]) => Promise<Bytes[]>;
}
