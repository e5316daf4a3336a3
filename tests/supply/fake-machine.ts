// A machine whose GPU is the core in disguise, and whose clock moves only by the costs that it is given.
import { Keyring } from '../../sim/auth/keys/keyring.ts';
import { secretsOf } from '../../sim/auth/schemes/ra/signer.ts';
import { loadCore } from '../../wasm/index.ts';

export const core = await loadCore();

/** `tamper(values, batch)` may change or refuse the GPU's answers. */
export function fakeMachine({
  gpuMs = (n) => n,
  wasmMs = (n) => n,
  software = false,
  tamper = () => {},
} = {}) {
  let now = 0;
  let lose;
  const log = { opened: 0, destroyed: 0, gpuBatches: 0 };
  const adapter = { name: 'fake', software };
  const gpu = {
    adapter,
    lost: new Promise((resolve) => (lose = resolve)),
    supports: (bits) => bits !== 704,
    destroy: () => log.destroyed++,
    async privateOp({ p, q, e }, inputs) {
      now += gpuMs(inputs.length);
      const values = core.rsa.privateOp(core.rsa.privateKey(p, q, e), inputs);
      tamper(values, ++log.gpuBatches);
      return values;
    },
  };
  return {
    core,
    log,
    lose: (error) => lose(error),
    nowMs: () => now,
    findAdapter: async () => adapter,
    openGpu: async () => (log.opened++, gpu),
    privateOpOnCpu: async (key, operands) => (
      (now += wasmMs(operands.length)),
      core.rsa.privateOp(key, operands)
    ),
  };
}

export function tokenRequests(count, { modulusBits = 512, owner = 'test' } = {}) {
  const chosen = { modulusBits, exponent: 65537, nonceBytes: 16, epochParts: 3 };
  const secrets = secretsOf(new Keyring(core, 1, 'ra', owner), chosen);
  return Array.from(
    { length: count },
    (_, i) => secrets.requests({ timeMs: 0, nonce: secrets.nonce(i), fields: [] })[0],
  );
}
