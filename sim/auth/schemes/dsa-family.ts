// What DSA and ECDSA (FIPS 186) share. A token is the part that needs no message, (k⁻¹, r), which leaves two
// multiplications for signing: s = k⁻¹ (H(m) + r d). Signatures travel as raw r ‖ s, and a high s is accepted.
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core, Dsa } from '../../../wasm/index.ts';
import { GROUPS, type Group } from '../keys/groups.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { Context } from '../protocol.ts';
import type { Anatomy } from '../scheme.ts';
import { stackedPath } from './common/stacked-path.ts';
import { poolParams, tokenProtocol, type PoolParams, type TokenSigner } from './common/token-pool.ts';
import { PLAIN, type Traits } from '../traits.ts';
import { importKey, textTranscript, type hex } from '../transcripts/transcript-format.ts';
import {
  CALL,
  CHECK,
  hashing,
  instead,
  multiplying,
  operation,
  overhead,
  type Work,
  type WorkParams,
} from '../work.ts';

export const tokenParams = poolParams(
  0,
  'Precomputed (k⁻¹, r) pairs. With 0, every signature is computed whole.',
);

/** A group, with its costs and the name and parameters under which those costs are reported. */
export interface Setting {
  group: Group;
  family: 'dsa' | 'ecdsa';
  reported: WorkParams;
  /** The work of computing g^k to sign, and g^u y^v to verify. */
  fixedBase: Work[];
  doubleBase: Work[];
  publicKeyBytes: number;
}

export const arithmeticOf = (core: Core, group: Group): Dsa =>
  group === 'P-256' ? core.p256 : core.dsa[group];

function keyOf(keys: Keyring, group: Group) {
  const name = group === 'P-256' ? 'p256' : group;
  const bytes = 16 * GROUPS[group].fieldBits;
  return keys.remember(name, bytes, () => arithmeticOf(keys.core, group).generate(keys.secret(name)));
}

function signerIn(setting: Setting, keys: Keyring): TokenSigner {
  const { group, family, reported } = setting;
  const { scalarBytes } = GROUPS[group];
  const arithmetic = () => arithmeticOf(keys.core, group);
  const tokenWork = operation(`${family}.token`, reported, [
    ...setting.fixedBase,
    ...overhead({ calls: 2, records: 1 }),
  ]);
  const signWork = (bytes: number, precomputed: boolean) =>
    operation(`${family}.sign`, { ...reported, precomputed }, [
      hashing(bytes),
      instead(2, 'scalar.multiply', { group }, multiplying(2, 8 * scalarBytes)),
      ...overhead({ ...CALL, lookups: 2 }),
      ...(precomputed ? [] : [tokenWork]),
    ]);
  return {
    size: 2 * scalarBytes,
    sign(message, serial) {
      const make = () => arithmetic().tokens([keys.secret('k', serial)])[0]!;
      const token = keys.ahead(tokenWork.op, 1, `${group}/k/${serial}`, 2 * scalarBytes, make);
      return arithmetic().sign(keyOf(keys, group), [{ token, message }])[0]!;
    },
    verify: (message, signature) =>
      arithmetic().verify(keyOf(keys, group).publicKey, [{ message, signature }])[0]!,
    tokenWork,
    onlineWork: (bytes) => signWork(bytes, true),
    signWork: (bytes) => signWork(bytes, false),
    verifyWork: (bytes) =>
      operation(`${family}.verify`, reported, [hashing(bytes), ...setting.doubleBase, ...overhead(CHECK)]),
  };
}

/** Builds the parts of a scheme that depend only on its group. A transcript's `publicKey` has one `field`. */
export const dsaFamily = <Params extends PoolParams>(
  settingOf: (params: Params) => Setting,
  field: string,
  point: typeof hex,
) => ({
  capabilities: { proves: 'sender', signature: true, reserve: 'tokens' } as const,
  publicKeyBytes: (params: Params) => settingOf(params).publicKeyBytes,
  open: (params: Params, context: Context) =>
    tokenProtocol(signerIn(settingOf(params), context.keys), params, context),
  // Any node may be on a path, so no node is assumed to have tokens ready.
  path: (params: Params, anyKeys: Keyring) =>
    stackedPath((keys) => signerIn(settingOf(params), keys), anyKeys),
  traits(params: Params): Traits {
    const { group, publicKeyBytes } = settingOf(params);
    const { scalarBytes, securityBits } = GROUPS[group];
    return {
      securityBits,
      keyGroup: group,
      authenticatorBytes: 2 * scalarBytes,
      signerBytes: (1 + 2 * params.poolTokens) * scalarBytes,
      verifierBytes: publicKeyBytes,
      qualities: PLAIN,
    };
  },
  anatomy(params: Params, size: number): Anatomy {
    const [made, r] =
      settingOf(params).family === 'dsa'
        ? ['raises the generator to', 'g^k mod p, reduced modulo the group’s order']
        : [
            'multiplies the curve’s base point by',
            'The x coordinate of k·G, reduced modulo the group’s order',
          ];
    return {
      explanation: `The signer ${made} a one-time secret k, which needs no message and can be done ahead. Two small multiplications then tie that to the message’s hash and the private key d. The verifier must rebuild r from the generator and the public key, which cannot be done ahead.`,
      parts: [
        { name: 'r', bytes: size / 2, meaning: r },
        { name: 's', bytes: size / 2, meaning: 'k⁻¹ (H(m) + r d)' },
      ],
    };
  },
  transcript: textTranscript({
    publicKey: z.strictObject({ [field]: point }),
    prepare(params: Params, keys) {
      const setting = settingOf(params);
      const publicKey = { [field]: bytesToHex(keyOf(keys, setting.group).publicKey.point) };
      return { params: setting.reported, publicKey, sign: signerIn(setting, keys).sign };
    },
    verifier(params, publicKey, core) {
      const arithmetic = arithmeticOf(core, settingOf(params).group);
      const key = importKey(['publicKey', field], () => arithmetic.publicKey(publicKey[field]!));
      return (message, signature) => arithmetic.verify(key, [{ message, signature }])[0]!;
    },
  }),
});
