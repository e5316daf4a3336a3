import type { Build, Core } from '../types.ts';
import { bindAggregate, bindSequential } from './aggregate.ts';
import { bindBignum } from './bignum.ts';
import { bindCondensed } from './condensed.ts';
import { bindDsa, bindP256 } from './dsa.ts';
import type { Exports } from './exports.ts';
import { CallFrame } from './frame.ts';
import { bindHash } from './hash.ts';
import { bindLomos } from './lomos.ts';
import { bindOnlineOffline } from './online-offline.ts';
import { bindRa } from './ra.ts';
import { bindRsa } from './rsa.ts';

/** The module's one import. The heap renews its views after each allocation, so it needs no notice. */
const IMPORTS = { env: { emscripten_notify_memory_growth() {} } };

/** Starts a build of the core. */
export async function instantiateCore(build: Build, binary: Uint8Array<ArrayBuffer>): Promise<Core> {
  const { instance } = await WebAssembly.instantiate(binary, IMPORTS);
  const exports = instance.exports as unknown as Exports;
  exports._initialize();
  const frame = new CallFrame(exports);
  return {
    build,
    hash: bindHash(frame),
    bignum: bindBignum(frame),
    rsa: bindRsa(frame),
    ra: bindRa(frame),
    lomos: bindLomos(frame),
    aggregate: bindAggregate(frame),
    p256: bindP256(frame),
    sequential: bindSequential(frame),
    condensed: bindCondensed(frame),
    onlineOffline: bindOnlineOffline(frame),
    dsa: bindDsa(frame),
  };
}
