// Repeats the Lab's run with real cryptography, while a batch signer keeps its pool of tokens filled.
import { BatchSigner, type SignerStatus } from '../../auth/supply/batch-signer.ts';
import type { BackEnd, Machine } from '../../auth/supply/machine.ts';
import { SuppliedRun, type TokenCount } from '../../run/supplied-run.ts';
import { prepareRequest, SLICE_MS, type LabRequest } from './service.ts';

const EVENTS_AT_A_TIME = 10;
/** While the run waits for tokens, it still reports this often. */
const LONGEST_WAIT_MS = 100;

export interface Supplies extends SignerStatus {
  lanes: TokenCount[];
}

export class RealService {
  /** All runs share it, so that the kernels compile once and the speeds that `auto` has measured are kept. */
  private readonly signer;

  constructor(
    private readonly machine: Machine,
    private readonly sleep: (ms: number) => Promise<void>,
  ) {
    this.signer = new BatchSigner(machine, { backEnd: 'auto' });
  }

  /** Reports after each slice how much is done, from 0 to 1. It stops if a report rejects. */
  async run(request: LabRequest, backEnd: BackEnd, report: (done: number, supplies: Supplies) => unknown) {
    const { nowMs } = this.machine;
    this.signer.backEnd = backEnd;
    const supplied = new SuppliedRun((await prepareRequest(request)).setup, this.signer);
    const supplies = (): Supplies => ({ ...this.signer.status, lanes: supplied.counts });
    try {
      while (supplied.run.progress < 1) {
        await report(supplied.run.progress, supplies());
        const until = nowMs() + SLICE_MS;
        let state;
        do state = supplied.advance(EVENTS_AT_A_TIME);
        while (state === 'moved' && nowMs() < until);
        if (state === 'waiting') await Promise.race([supplied.pool.nextBatch(), this.sleep(LONGEST_WAIT_MS)]);
      }
    } finally {
      supplied.pool.pause();
    }
    const { digest, wireDigest } = supplied.run.result();
    return { digest, wireDigest: wireDigest!, supplies: supplies() };
  }
}
