import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const BLOCK_BYTES = 2 ** 20;

/** In hexadecimal. WebCrypto cannot hash in pieces, and a trace may be larger than the memory that a page gets. */
export async function sha256Of(file: Blob): Promise<string> {
  const hash = sha256.create();
  for (let at = 0; at < file.size; at += BLOCK_BYTES)
    hash.update(new Uint8Array(await file.slice(at, at + BLOCK_BYTES).arrayBuffer()));
  return bytesToHex(hash.digest());
}
