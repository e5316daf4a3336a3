// The parts that the RSA aggregates share. A transcript lists the signers, and each item is the hops of a route.
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import type { Core, RsaPublicKey } from '../../../../wasm/index.ts';
import type { Bytes } from '../../../base/bytes.ts';
import type { Keyring } from '../../keys/keyring.ts';
import type { VerifyStatus, Context } from '../../protocol.ts';
import {
  exportRsaKey,
  importRsaPublic,
  rsaKey,
  rsaPublicFields,
  rsaPublicBytes,
  type RsaParams,
} from '../../keys/rsa-key.ts';
import { signPath, type PathSigner } from '../../scheme.ts';
import { utf8, type TranscriptFormat } from '../../transcripts/transcript-format.ts';
import { oneHopSigner } from './stacked-path.ts';
import { statelessProtocol } from './stateless.ts';

const publicKey = z.strictObject({ signers: z.array(z.strictObject(rsaPublicFields)).max(1000) });
const message = z.strictObject({
  hops: z.array(z.strictObject({ signer: z.int().min(0), text: utf8 })).max(255),
});

const LONGEST_EXAMPLE = 8;
const exampleHop = (signer: number, route: number) => ({
  signer,
  text: `AS${64496 + signer} to AS${64497 + signer}: 10.${route >> 8}.${route & 255}.0/24`,
});

interface RouteDesign<Params> {
  path: (params: Params, keys: Keyring) => PathSigner;
  /** The parameters that a verifier needs. */
  published: (params: Params) => object;
  verify: (
    params: Params,
    core: Core,
    path: { hops: { key: RsaPublicKey; message: Bytes }[]; signature: Bytes },
  ) => VerifyStatus;
}

const routeTranscript = <Params extends RsaParams>(
  design: RouteDesign<Params>,
): TranscriptFormat<Params, typeof publicKey, typeof message> => ({
  publicKey,
  message,
  write(chosen, keysOf, count) {
    const signer = design.path(chosen, keysOf(0));
    const signers = Array.from({ length: Math.min(count, LONGEST_EXAMPLE) }, (_, i) => keysOf(i));
    const items = Array.from({ length: count }, (_, route) => {
      const hops = signers.slice(0, (route % LONGEST_EXAMPLE) + 1).map((__, i) => exampleHop(i, route));
      const keyed = hops.map(({ text }, i) => ({ keys: signers[i]!, message: utf8ToBytes(text) }));
      return { message: { hops }, signature: signPath(signer, keyed, () => route) };
    });
    const keys = signers.map((owner) => exportRsaKey(rsaKey(owner, chosen)));
    return { params: design.published(chosen), publicKey: { signers: keys }, items };
  },
  verifier(chosen, { signers }, core) {
    const keys = signers.map((key, i) =>
      importRsaPublic(core, ['publicKey', 'signers', i], key, chosen.modulusBits),
    );
    return ({ hops }, signature) => {
      if (hops.some(({ signer }) => signer >= keys.length)) return 'unknown-signer';
      const keyed = hops.map(({ signer, text }) => ({ key: keys[signer]!, message: text }));
      return design.verify(chosen, core, { hops: keyed, signature });
    };
  },
});

export const rsaAggregate = <Params extends RsaParams>(design: RouteDesign<Params>) => ({
  capabilities: { proves: 'sender', signature: true } as const,
  publicKeyBytes: rsaPublicBytes,
  path: design.path,
  transcript: routeTranscript(design),
  open: (chosen: Params, { keys, stream }: Context) =>
    statelessProtocol(oneHopSigner(design.path(chosen, keys), keys), stream.maxPayloadBytes),
});
