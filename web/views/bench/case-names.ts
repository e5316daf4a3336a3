// What the charts call the cases whose ids are terse. Tables and files keep the ids.

const NAMES = new Map([
  ['rsa2048.private', 'RSA-2048 signing'],
  ['sha256.64', 'SHA-256 of 64 B'],
  ['ra2048.e2e', 'RA on 40 bits'],
  ['ra2048e3.e2e', 'RA on 40 bits, e = 3'],
  ['lomos32.e2e', 'LoMoS on 32 bits'],
  ['p256.e2e', 'ECDSA, end to end'],
  ['p256.verify', 'ECDSA verifying'],
  ['lomos.setup', 'LoMoS leaf'],
  ['ra.offline', 'Offline'],
  ['ra.online', 'Online signing'],
  ['ra.verify', 'Verification'],
  ['page.firstChart', 'First chart'],
  ['page.slider', 'Slider to chart'],
  ['substation.frame', 'Frame, substation'],
  ['highway500.frame', 'Frame, 500 vehicles'],
]);

export const plainName = (id: string): string => NAMES.get(id) ?? id;
