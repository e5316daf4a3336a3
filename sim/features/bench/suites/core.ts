// Times the core against other libraries. docs/internals/performance.md says how each one is called.
import { interleave, shortSliceMs } from '../timing.ts';
import { LOMOS_HEIGHT, lomosEndToEnd, lomosSetup, raEndToEnd, webCryptoEndToEnd } from './core/end-to-end.ts';
import { SEED } from './inputs.ts';
import { p256Prepare, p256Sign, p256Verify, rsaPrivate, sha256Of64 } from './core/primitives.ts';
import type { Suite } from './suite.ts';

export const coreSuite: Suite = {
  id: 'core',
  async run({ core, nowMs, loadPeers }, quick) {
    const peers = await loadPeers?.();
    const tree = core.lomos.tree(SEED, LOMOS_HEIGHT);
    const cases = [
      ...(await rsaPrivate(core, peers)),
      ...sha256Of64(core, peers),
      raEndToEnd(core, 'ra2048.e2e', 65537),
      raEndToEnd(core, 'ra2048e3.e2e', 3),
      lomosEndToEnd(core, tree),
      ...(peers ? [await webCryptoEndToEnd(core, peers)] : []),
      ...(await p256Sign(core, peers)),
      ...(await p256Verify(core, peers)),
      p256Prepare(core),
      lomosSetup(core, tree),
    ];
    const timings = await interleave(
      cases,
      { warmUp: 30, rounds: quick ? 50 : 400, sliceMs: shortSliceMs(nowMs) },
      nowMs,
    );
    tree.free();
    return { cases: timings };
  },
};
