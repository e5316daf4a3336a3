// The core's primitives beside their peers.
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Core } from '../../../wasm/index.ts';
import type { Bytes } from '../../auth/bytes.ts';
import { interleave, type Case } from '../timing.ts';
import { bigintOperation } from './bigint-rsa.ts';
import type { Suite } from './suite.ts';

/** Samples are short, so that some of them escape a busy machine's other work. */
const BATCH = 3;

const toBigInt = (bytes: Bytes) => BigInt(`0x${bytesToHex(bytes)}`);

/** Each side is checked against the other's answers. Only the core pays for byte conversion. */
function rsaPrivate(core: Core): Case[] {
  const key = core.rsa.generate(new Uint8Array(32), 2048, 65537);
  const peer = bigintOperation(toBigInt(key.p), toBigInt(key.q));
  const values = Array.from({ length: BATCH }, (_, i) => {
    const value = core.hash.chain(new Uint8Array(32).fill(i), 8);
    value[0]! &= 0x7f;
    return value;
  });
  const numbers = values.map(toBigInt);
  const ours = () => values.map((value) => core.rsa.privateOp(key, [value])[0]!);
  const theirs = () => numbers.map(peer);

  const caseOf = <Output>(
    impl: string,
    run: () => Output[],
    read: (one: Output) => bigint,
    right: bigint[],
  ) => ({
    id: 'rsa2048.private',
    impl,
    batch: BATCH,
    run() {
      const outputs = run();
      return Promise.resolve(() => right.every((answer, i) => read(outputs[i]!) === answer));
    },
  });
  return [
    caseOf('sigscope', ours, toBigInt, theirs()),
    caseOf('bigint', theirs, BigInt, ours().map(toBigInt)),
  ];
}

export const coreSuite: Suite = {
  id: 'core',
  usesGpu: false,
  run: async ({ core, nowMs }, quick) => ({
    cases: await interleave(rsaPrivate(core), { warmUp: 20, rounds: quick ? 50 : 400 }, nowMs),
  }),
};
