export const VARIANTS = {
  hors: [{ secrets: 1024, revealed: 25, valueBits: 128, uses: 2, batchKeys: 2, batches: 1 }],
  'tv-hors': [{ chains: 300, valueBits: 80, perEpoch: 2, epochMs: 40, epochs: 6, base: 'rsa' }],
  'merkle-ots': [{ coverage: 'whole', oneTime: 'winternitz', height: 2, trees: 1 }],
  'hash-list': [{ height: 5, lists: 1 }],
  'two-leaf': [{ coverage: 'whole', height: 9 }],
  amortized: [{ blockPackets: 4, redundancy: 1, valueBits: 80, base: 'rsa' }],
  'multi-mac': [{ coalition: 3, forgeryBits: 8, tagBits: 1 }],
};
