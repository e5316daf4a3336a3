import type { Adapter, Gpu } from '../../../shaders/index.ts';
import type { Core, RsaPrivateKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';

export const BACK_ENDS = ['auto', 'gpu', 'wasm'] as const;
export type BackEnd = (typeof BACK_ENDS)[number];
export type Maker = Exclude<BackEnd, 'auto'>;

/** What the real computer lends. Its clock decides who does the work, and never what comes out. */
export interface Machine {
  core: Core;
  nowMs: () => number;
  findAdapter: () => Promise<Adapter>;
  openGpu: () => Promise<Gpu>;
  /** `core.rsa.sign`, shared among workers. */
  signOnCpu: (key: RsaPrivateKey, messages: Bytes[]) => Promise<Bytes[]>;
}
