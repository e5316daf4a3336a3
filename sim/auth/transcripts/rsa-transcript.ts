// The transcript of a scheme that signs each message alone, under one RSA key.
import { z } from 'zod';
import type { Core, RsaPublicKey } from '../../../wasm/index.ts';
import type { Bytes } from '../../base/bytes.ts';
import type { Keyring } from '../keys/keyring.ts';
import type { VerifyStatus } from '../protocol.ts';
import { exportRsaKey, importRsaPublic, rsaKey, rsaPublicFields, type RsaParams } from '../keys/rsa-key.ts';
import type { Signer } from '../schemes/common/stateless.ts';
import { defineTranscript, textItems, textMessage } from './transcript-format.ts';

export const rsaTranscript = <Params extends RsaParams>(
  signerOf: (keys: Keyring, params: Params) => Pick<Signer, 'sign'>,
  verifierOf: (core: Core, key: RsaPublicKey) => (item: { message: Bytes; signature: Bytes }) => VerifyStatus,
) =>
  defineTranscript({
    publicKey: z.strictObject(rsaPublicFields),
    message: textMessage,
    write(chosen: Params, keysOf, count) {
      const signer = signerOf(keysOf(0), chosen);
      return {
        params: { modulusBits: chosen.modulusBits },
        publicKey: exportRsaKey(rsaKey(keysOf(0), chosen)),
        items: textItems(count, (message, serial) => signer.sign(message, serial)),
      };
    },
    verifier({ modulusBits }, publicKey, core) {
      const verify = verifierOf(core, importRsaPublic(core, ['publicKey'], publicKey, modulusBits));
      return ({ text }, signature) => verify({ message: text, signature });
    },
  });
