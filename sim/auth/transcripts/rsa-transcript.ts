// The transcript of a scheme that signs each message alone, under one RSA key.
import { z } from 'zod';
import type { Core, RsaPublicKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { VerifyStatus } from '../protocol.ts';
import { exportRsaKey, importRsaPublic, rsaKey, rsaPublicFields, type RsaParams } from '../keys/rsa-key.ts';
import type { Signer } from '../schemes/common/stateless.ts';
import { textTranscript } from './transcript-format.ts';

export const rsaTranscript = <Params extends RsaParams>(
  signerOf: (keys: Keyring, params: Params) => Pick<Signer, 'sign'>,
  verifierOf: (core: Core, key: RsaPublicKey) => (message: Bytes, signature: Bytes) => VerifyStatus,
) =>
  textTranscript({
    publicKey: z.strictObject(rsaPublicFields),
    prepare: (chosen: Params, keys) => ({
      params: { modulusBits: chosen.modulusBits },
      publicKey: exportRsaKey(rsaKey(keys, chosen)),
      sign: signerOf(keys, chosen).sign,
    }),
    verifier: ({ modulusBits }, publicKey, core) =>
      verifierOf(core, importRsaPublic(core, ['publicKey'], publicKey, modulusBits)),
  });
