/* What the RSA aggregates share. A signer's result X travels as x, which is X without its top bit and opens
 * the aggregate; those bits end it, packed from the top and zero-padded. */
#ifndef SG_CARRIED_BIT_H
#define SG_CARRIED_BIT_H

#include "schemes/rsa.h"

/* For an aggregate of at least one signer, which should have `length` bytes. */
static inline sg_check sg_carried_form(const sg_aggregate_path *path, size_t length) {
  const sg_bytes signature = path->signature;
  if (signature.length != length) return SG_BAD_LENGTH;
  if (signature.data[0] & 0x80) return SG_BAD_TOP_BIT;
  if (signature.data[length - 1] & (0x7f >> (path->hop_count - 1) % 8)) return SG_BAD_PADDING;
  return SG_OK;
}

typedef void sg_permutation(uint32_t *out, const uint32_t *x, const sg_rsa_verifier *verifier);

/* Gives x signer i's bit back, and undoes that signer's private operation in place. */
static inline sg_check sg_carried_undo(uint8_t *x, const uint8_t *bits, size_t i, sg_permutation *forward,
                                       const sg_rsa_verifier *verifier) {
  sg_words number;
  x[0] |= (uint8_t)(bits[i / 8] << i % 8 & 0x80);
  sg_words_from_bytes(number, x, verifier->words);
  if (!sg_words_less(number, verifier->key.n, verifier->words)) return SG_BAD_RANGE;
  forward(number, number, verifier);
  sg_words_to_bytes(x, number, verifier->words);
  return x[0] & 0x80 ? SG_BAD_TOP_BIT : SG_OK;
}

#endif
