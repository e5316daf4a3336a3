export const VARIANTS = {
  hors: [{ secrets: 1024, revealed: 25, valueBits: 128, uses: 2, batchKeys: 2, batches: 1 }],
  'hash-list': [{ height: 5, lists: 1 }],
  'two-leaf': [{ coverage: 'whole', height: 9 }],
};
