export const VARIANTS = {
  'ecdsa-binary': [{ curve: 'sect113r1', poolTokens: 0 }],
  'condensed-rsa': [{ coverage: 'whole', modulusBits: 512, exponent: 3 }],
  'online-offline': [{ modulusBits: 512, exponent: 3, poolTokens: 2 }],
  lmrs: [{ modulusBits: 512, longExponent: true }],
  ecdsa: [{ poolTokens: 0 }, { poolTokens: 2 }, { curve: 'secp160r1' }],
};
