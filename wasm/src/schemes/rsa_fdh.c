/* RSA-FDH: Bellare and Rogaway, "Random Oracles are Practical", CCS 1993.
 *
 * Departure: the hash is MGF1 with its top bit cleared, so it covers the lower part of the domain and is
 * below every modulus of its size.
 */
#include "boundary.h"
#include "schemes/rsa.h"

void sg_rsa_fdh(uint8_t *out, const sg_hasher *input, const sg_rsa_verifier *verifier) {
  sg_hash_expand(out, verifier->bytes, input);
  out[0] &= 0x7f;
}

void sg_rsa_fdh_words(uint32_t *x, const sg_hasher *input, const sg_rsa_verifier *verifier) {
  uint8_t hash[SG_MAX_BYTES];
  sg_rsa_fdh(hash, input, verifier);
  sg_words_from_bytes(x, hash, verifier->words);
}

sg_error sg_rsa_sign_hashed(uint8_t *out, const sg_hasher *input, const sg_rsa_signer *signer) {
  uint8_t hash[SG_MAX_BYTES];
  sg_rsa_fdh(hash, input, &signer->verifier);
  return sg_rsa_invert(out, hash, signer);
}

static sg_hasher absorbed(sg_bytes message) {
  sg_hasher hasher;
  sg_hash_init(&hasher);
  sg_hash_update(&hasher, message.data, message.length);
  return hasher;
}

void sg_rsa_hash_message(uint32_t *x, sg_bytes message, const sg_rsa_verifier *verifier) {
  const sg_hasher input = absorbed(message);
  sg_rsa_fdh_words(x, &input, verifier);
}

sg_error sg_rsa_sign(sg_buffer signatures, sg_bytes private_key, const sg_bytes *messages, size_t count) {
  sg_rsa_signer signer;
  SG_TRY(sg_rsa_open_private(&signer, private_key));
  SG_TRY(sg_require_output(signatures, count, signer.verifier.bytes));
  for (size_t i = 0; i < count; i++) {
    sg_hasher input = absorbed(messages[i]);
    SG_TRY(sg_rsa_sign_hashed(signatures.data + i * signer.verifier.bytes, &input, &signer));
  }
  return NULL;
}

static sg_check verify(const sg_signed *item, const sg_rsa_verifier *verifier) {
  sg_words s, expected;
  if (item->signature.length != verifier->bytes) return SG_BAD_LENGTH;
  if (!sg_rsa_read(s, item->signature.data, verifier)) return SG_BAD_RANGE;
  sg_rsa_hash_message(expected, item->message, verifier);
  sg_rsa_forward(s, s, verifier);
  return sg_words_equal(s, expected, verifier->words) ? SG_OK : SG_BAD_EQUATION;
}

sg_error sg_rsa_verify(sg_buffer checks, sg_bytes public_key, const sg_signed *items, size_t count) {
  sg_rsa_verifier verifier;
  SG_TRY(sg_rsa_open_public(&verifier, public_key));
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) checks.data[i] = (uint8_t)verify(&items[i], &verifier);
  return NULL;
}
