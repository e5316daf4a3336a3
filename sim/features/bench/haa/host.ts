// The host's time for each token that a GPU makes, which limits the rate of any card. No GPU is needed: its output is
// prepared beforehand, and all else is done as in real signing, except for the calls into WebGPU.
import { range } from 'd3-array';
import { privateJob } from '../../../../shaders/jobs.ts';
import { inputOf, resultsOf } from '../../../../shaders/scheduler.ts';
import type { Core } from '../../../../wasm/index.ts';
import { fullDomainHashes, signOnGpu, type PrivateOp } from '../../../auth/supply/gpu-signing.ts';
import { sameBytes, type Bytes } from '../../../base/bytes.ts';
import { checked, type Case } from '../timing.ts';
import { HAA, haaWorkload } from './workload.ts';

/** The batch repeats this many tokens, which changes no timing. */
const DISTINCT = 16;

/** One batch that fills the pool, screened at once. Its peer checks each token with the public exponent instead. */
export function hostCases(core: Core): Case[] {
  const { key, message } = haaWorkload(core);
  const { publicKey, p, q } = key;
  const { n, e } = publicKey;
  const distinct = range(DISTINCT).map((i) => message(i).token);
  const requests = range(HAA.poolTokens).map((i) => distinct[i % DISTINCT]!);
  const tokens = requests.map((request) => request.obtain());
  const output = new Uint8Array(tokens.length * n.length);
  tokens.forEach((token, i) => output.set(token, i * n.length));

  const gpu: PrivateOp = {
    privateOp(privateKey, values) {
      const job = privateJob(privateKey, values);
      inputOf(job, values);
      return Promise.resolve(resultsOf(job, values, output));
    },
  };
  async function checkEach(messages: Bytes[]): Promise<Bytes[]> {
    const made = await gpu.privateOp({ n, e, p, q }, fullDomainHashes(core, messages, n.length));
    const items = messages.map((bytes, i) => ({ message: bytes, signature: made[i]! }));
    return core.rsa.verify(publicKey, items).every((check) => check === 'ok') ? made : [];
  }
  const caseOf = (impl: string, sign: (messages: Bytes[]) => Promise<Bytes[]>) =>
    checked(
      { id: 'gpu.host', impl, batch: requests.length },
      () => sign(requests.flatMap((request) => request.messages())),
      (made) => made.length === tokens.length && made.every((token, i) => sameBytes(token, tokens[i]!)),
    );
  return [
    caseOf('sigscope', (messages) => signOnGpu(core, gpu, key, messages)),
    caseOf('check-each', checkEach),
  ];
}
