// Random schemes, small enough to run for real many times.
import fc from 'fast-check';

export const pick = (...values) => fc.constantFrom(...values);
export const between = (min, max) => fc.integer({ min, max });
export const small = { modulusBits: pick(512, 704) };
const coverage = pick('essential', 'essential', 'whole');

export const lanes = fc.oneof(
  fc.record({
    id: pick('ra'),
    ...small,
    coverage,
    poolTokens: between(1, 30),
    refillTokens: between(1, 8),
    epochParts: pick(0, 3, 6),
  }),
  fc.record({
    id: pick('lomos'),
    coverage,
    height: between(9, 10),
    trees: between(1, 3),
    announcements: between(1, 3),
  }),
  fc.record({
    id: pick('lomos'),
    coverage: pick('essential'),
    height: between(6, 8),
    trees: between(1, 2),
    announceGapMs: pick(0.5, 10),
  }),
  fc.record({ id: pick('ecdsa'), poolTokens: between(0, 10) }),
  fc.record({ id: pick('tesla'), intervalMs: pick(0.2, 1, 5), delayIntervals: between(1, 3) }),
  fc.record({ id: pick('rsa', 'lazy-aggregate'), ...small }),
  pick('none', 'hmac', 'hmac-group'),
);
