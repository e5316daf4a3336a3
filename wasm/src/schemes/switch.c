/* Shamir and Tauman's hash-sign-switch (Crypto 2001) with their third trapdoor hash, over RSA-FDH; written
 * without the paper at hand. With B = 8k, m the message's SHA-256 and g = FDH(00 || n):
 *
 *   token    t || s, where t is random below phi(n) and s = FDH(01 || g^t) ^ d
 *   sign     r || s, where r = t - m 2^B mod phi(n)
 *   verify   r < n, and s^e = FDH(01 || g^(m 2^B + r))
 *
 * Departures: the hash and the signature share one modulus; and its primes are not safe primes, which are
 * slow to find, so g has a large order but seldom the largest, and phi(n) stands in for lambda(n).
 */
#include "bignum/division.h"
#include "bignum/power_table.h"
#include "boundary.h"
#include "hash/stream.h"
#include "schemes/rsa.h"
#include "sigscope_rivals.h"

#define DIGEST_WORDS (SG_DIGEST_BYTES / 4)

enum { GENERATOR, SIGNED };

/* m 2^B + r */
typedef uint32_t exponent[SG_MAX_WORDS + DIGEST_WORDS];

static void hash_number(uint8_t *out, uint32_t role, const uint32_t *x, const sg_rsa_verifier *verifier) {
  sg_hasher input;
  sg_words_to_bytes(out, x, verifier->words);
  sg_hash_init(&input);
  sg_hash_number(&input, role, 1);
  sg_hash_update(&input, out, verifier->bytes);
  sg_rsa_fdh(out, &input, verifier);
}

static void generator(uint32_t *g, const sg_rsa_verifier *verifier) {
  uint8_t bytes[SG_MAX_BYTES];
  hash_number(bytes, GENERATOR, verifier->key.n, verifier);
  sg_words_from_bytes(g, bytes, verifier->words);
}

static void hash_message(uint32_t *m, sg_bytes message) {
  uint8_t digest[SG_DIGEST_BYTES];
  sg_hash(digest, message.data, message.length);
  sg_words_from_bytes(m, digest, DIGEST_WORDS);
}

/* p - 1, q - 1 and their product. */
static void orders(sg_words order[2], uint32_t *phi, const sg_rsa_signer *signer) {
  const size_t words = signer->verifier.words / 2;
  for (int i = 0; i < 2; i++) sg_words_sub(order[i], signer->key.prime[i], sg_one, words);
  sg_words_mul_add(phi, order[0], order[1], sg_zero, words);
}

size_t sg_switch_table_bytes(size_t modulus_bytes) {
  return SG_POWER_TABLE_BYTES(modulus_bytes);
}

sg_error sg_switch_table(sg_buffer table, sg_bytes public_key) {
  sg_rsa_verifier verifier;
  sg_words g;
  SG_TRY(sg_rsa_open_public(&verifier, public_key));
  SG_TRY(sg_require_output(table, 1, SG_POWER_TABLE_BYTES(verifier.bytes)));
  generator(g, &verifier);
  sg_power_table(table.data, g, verifier.words + DIGEST_WORDS, &verifier.n);
  return NULL;
}

sg_error sg_switch_trapdoor(sg_buffer trapdoor, sg_bytes private_key) {
  sg_rsa_signer signer;
  sg_words order[2], phi;
  SG_TRY(sg_rsa_open_private(&signer, private_key));
  SG_TRY(sg_require_output(trapdoor, 1, signer.verifier.bytes));
  orders(order, phi, &signer);
  sg_words_to_bytes(trapdoor.data, phi, signer.verifier.words);
  return NULL;
}

static sg_error make_token(uint8_t *out, sg_bytes seed, const uint32_t *g, const sg_rsa_signer *signer) {
  const sg_rsa_verifier *verifier = &signer->verifier;
  const size_t k = verifier->bytes, words = verifier->words;
  sg_stream stream;
  sg_words order[2], phi, t[2], power;
  SG_TRY(sg_stream_open(&stream, "switch token", seed));
  orders(order, phi, signer);
  do {
    sg_stream_read(out, k, &stream);
    sg_words_from_bytes(t[0], out, words);
  } while (!sg_words_less(t[0], phi, words));
  memcpy(t[1], t[0], k);
  for (int i = 0; i < 2; i++) sg_reduce_var(t[i], words, order[i], words / 2);
  /* A fault here spoils the token but tells nothing, since only the hash of g^t is ever seen. */
  sg_rsa_crt_power(power, g, t[0], t[1], signer);
  hash_number(out + k, SIGNED, power, verifier);
  return sg_rsa_invert(out + k, out + k, signer);
}

sg_error sg_switch_tokens(sg_buffer tokens, sg_bytes private_key, const sg_bytes *seeds, size_t count) {
  sg_rsa_signer signer;
  sg_words g;
  SG_TRY(sg_rsa_open_private(&signer, private_key));
  const size_t length = 2 * signer.verifier.bytes;
  SG_TRY(sg_require_output(tokens, count, length));
  generator(g, &signer.verifier);
  for (size_t i = 0; i < count; i++) SG_TRY(make_token(tokens.data + i * length, seeds[i], g, &signer));
  return NULL;
}

sg_error sg_switch_sign(sg_buffer signatures, sg_bytes trapdoor, const sg_token_request *items,
                        size_t count) {
  const size_t k = trapdoor.length, words = k / 4;
  sg_words phi, t;
  SG_REQUIRE(k >= 8 && k <= SG_MAX_BYTES && k % 4 == 0 && trapdoor.data[0] != 0, "this is not a trapdoor");
  SG_TRY(sg_require_output(signatures, count, 2 * k));
  sg_words_from_bytes(phi, trapdoor.data, words);
  for (size_t i = 0; i < count; i++) {
    uint8_t *out = signatures.data + i * 2 * k;
    exponent shifted = {0};
    SG_REQUIRE(items[i].token.length == 2 * k, "a token must be twice as long as the modulus");
    sg_words_from_bytes(t, items[i].token.data, words);
    hash_message(shifted + words, items[i].message);
    sg_reduce_var(shifted, words + DIGEST_WORDS, phi, words);
    sg_words_sub_mod(t, t, shifted, phi, words);
    sg_words_to_bytes(out, t, words);
    memcpy(out + k, items[i].token.data + k, k);
  }
  return NULL;
}

static sg_check verify(const sg_signed *item, const uint8_t *table, const sg_rsa_verifier *verifier) {
  const size_t k = verifier->bytes, words = verifier->words;
  exponent joined;
  sg_words s, x;
  uint8_t hash[SG_MAX_BYTES];
  if (item->signature.length != 2 * k) return SG_BAD_LENGTH;
  sg_words_from_bytes(joined, item->signature.data, words);
  if (!sg_words_less(joined, verifier->key.n, words) || !sg_rsa_read(s, item->signature.data + k, verifier))
    return SG_BAD_RANGE;
  hash_message(joined + words, item->message);
  sg_power_product_var(x, &(sg_term){table, joined}, 1, words + DIGEST_WORDS, &verifier->n);
  hash_number(hash, SIGNED, x, verifier);
  sg_words_from_bytes(x, hash, words);
  sg_rsa_forward(s, s, verifier);
  return sg_words_equal(s, x, words) ? SG_OK : SG_BAD_EQUATION;
}

sg_error sg_switch_verify(sg_buffer checks, sg_bytes public_key, sg_bytes table, const sg_signed *items,
                          size_t count) {
  sg_rsa_verifier verifier;
  SG_TRY(sg_rsa_open_public(&verifier, public_key));
  SG_REQUIRE(table.length == SG_POWER_TABLE_BYTES(verifier.bytes), "this is not the key's table of powers");
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) checks.data[i] = (uint8_t)verify(&items[i], table.data, &verifier);
  return NULL;
}
