// A scheme joins the conformance suite by being in the registry.
import { describe, expect, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { FORGERY_CHECK } from '../../sim/features/conformance/forgeries.ts';
import { checksOf } from '../../sim/features/conformance/index.ts';

/** Parameters that take a scheme down another path than its defaults do. */
const VARIANTS = {
  ra: [
    { coverage: 'essential', modulusBits: 1024, exponent: 3, nonceBytes: 10, epochParts: 5 },
    { poolTokens: 2 },
  ],
  lomos: [{ coverage: 'essential' }, { coverage: 'essential', height: 5, trees: 1, base: 'rsa' }],
  'lazy-aggregate': [{ randomness: 'fresh', modulusBits: 1024 }],
  declared: [{ tokenUs: 500, poolTokens: 2, onPath: 'aggregate', hopBytes: 3 }],
  'ecdsa-binary': [{ curve: 'sect113r1', poolTokens: 0 }],
  'condensed-rsa': [{ coverage: 'essential', modulusBits: 512, exponent: 3 }],
  'online-offline': [{ modulusBits: 512, exponent: 3, poolTokens: 2 }],
  lmrs: [{ modulusBits: 512, longExponent: true }],
  ecdsa: [{ poolTokens: 0 }, { poolTokens: 2 }, { curve: 'secp160r1' }],
  hors: [{ secrets: 1024, revealed: 25, valueBits: 128, uses: 2, batchKeys: 2, batches: 1 }],
  'tv-hors': [{ chains: 300, valueBits: 80, perEpoch: 2, epochMs: 40, epochs: 6, base: 'rsa' }],
  'merkle-ots': [{ coverage: 'essential' }, { oneTime: 'winternitz', height: 2, trees: 1 }],
  'hash-list': [{ coverage: 'essential', height: 5, lists: 1 }],
  'two-leaf': [{ coverage: 'essential', height: 9 }],
  amortized: [{ blockPackets: 4, redundancy: 1, valueBits: 80, base: 'rsa' }],
  'multi-mac': [{ coalition: 3, forgeryBits: 8, tagBits: 1 }],
};

/** With their essential bits alone, all messages have one length, and the suite finds nothing to cut or join. */
const FORGED = ['hash-list {}', 'two-leaf {}'];

for (const { id, isSlow } of SCHEMES) {
  for (const params of [{}, ...(VARIANTS[id] ?? [])]) {
    const checks = await checksOf(id, params);
    const tags = isSlow || Object.keys(params).length > 0 ? ['slow'] : [];
    const title = `${id} ${JSON.stringify(params)}`;
    describe(title, { tags }, () => {
      for (const [name, check] of Object.entries(checks)) {
        if (name !== FORGERY_CHECK || !FORGED.includes(title)) test(name, check);
        else test('the suite forges it', () => expect(check).toThrow('was forged by'));
      }
    });
  }
}
