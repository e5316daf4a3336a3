// A scheme joins the conformance suite by being in the registry.
import { describe, test } from 'vitest';
import { SCHEMES } from '../../sim/auth/registry.ts';
import { checksOf } from '../../sim/study/conformance/index.ts';
import { VARIANTS as ARITHMETIC } from './variants-arithmetic.ts';
import { VARIANTS as HASH_BASED } from './variants-hash-based.ts';

/** Parameters that take a scheme down another path than its defaults do. */
const VARIANTS = {
  ra: [
    { coverage: 'whole', modulusBits: 1024, exponent: 3, nonceBytes: 10, epochParts: 5 },
    { poolTokens: 2 },
  ],
  lomos: [
    { coverage: 'whole', height: 9 },
    { height: 5, trees: 1, base: 'rsa' },
  ],
  'lazy-aggregate': [{ randomness: 'fresh', modulusBits: 1024 }],
  declared: [{ tokenUs: 500, poolTokens: 2, onPath: 'aggregate', hopBytes: 3 }],
  ...ARITHMETIC,
  ...HASH_BASED,
};

for (const { id } of SCHEMES) {
  for (const params of [{}, ...(VARIANTS[id] ?? [])]) {
    const checks = await checksOf(id, params);
    describe(`${id} ${JSON.stringify(params)}`, () => {
      for (const [name, check] of Object.entries(checks)) test(name, check);
    });
  }
}
