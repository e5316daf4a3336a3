import type { Core } from '../../../../wasm/index.ts';
import type { Bytes } from '../../../base/bytes.ts';
import type { Work } from '../../work.ts';

/** A MAC under a key that the sender and all its receivers hold. */
export interface GroupMac {
  keyBytes: number;
  /** The length of the nonce that precedes a tag outside an IEC 62351-6 extension. It is 0 if the MAC needs none. */
  nonceBytes: number;
  /** The lengths to which IEC 62351-6 cuts the tag. The last is the whole tag. */
  tagBits: number[];
  explanation: string;
  tagMeaning: string;
  tag(core: Core, key: Bytes, message: Bytes, nonce: Bytes): Bytes;
  work(step: 'sign' | 'verify', bytes: number): Work;
}
