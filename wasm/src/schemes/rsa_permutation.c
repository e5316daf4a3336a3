/* x^e, and x^d by the Chinese remainder theorem with p in one lane and q in the other. */
#include "boundary.h"
#include "schemes/rsa.h"

bool sg_rsa_read(uint32_t *x, const uint8_t *bytes, const sg_rsa_verifier *verifier) {
  sg_words_from_bytes(x, bytes, verifier->words);
  return sg_words_in_range(x, verifier->key.n, verifier->words);
}

void sg_rsa_forward(uint32_t *out, const uint32_t *x, const sg_rsa_verifier *verifier) {
  const sg_moduli *m = &verifier->n;
  sg_pair plain, power;
  sg_pair_load(&plain, x, x, m);
  sg_pair_load(&power, verifier->key.radix_power[0], verifier->key.radix_power[0], m);
  sg_pair_mul(&power, &power, &plain, m);
  /* e - 1 is a power of two. The last factor is plain, which also undoes the Montgomery form. */
  for (uint32_t reached = 1; reached < verifier->key.e - 1; reached *= 2) sg_pair_sqr(&power, &power, m);
  sg_pair_mul(&power, &power, &plain, m);
  sg_pair_store(out, out, &power, m);
}

/* x mod p and x mod q, as high 2^B + low for primes of B bits. */
static void reduce(sg_words residue[2], const uint32_t *x, const sg_pair *radix_squared, const sg_moduli *m) {
  sg_pair high, shift;
  for (int lane = 0; lane < 2; lane++) sg_words_sub(residue[lane], sg_zero, m->n[lane], m->words);
  sg_pair_load(&shift, residue[0], residue[1], m);
  sg_pair_mul(&shift, &shift, radix_squared, m);
  sg_pair_load(&high, x + m->words, x + m->words, m);
  sg_pair_mul(&high, &high, &shift, m);
  sg_pair_store(residue[0], residue[1], &high, m);
  for (int lane = 0; lane < 2; lane++) {
    sg_words low;
    sg_words_reduce_once(low, x, 0, m->n[lane], m->words);
    sg_words_add_mod(residue[lane], residue[lane], low, m->n[lane], m->words);
  }
}

/* Garner's formula: s = s_q + q ((s_p - s_q) q^-1 mod p). */
static void recombine(uint32_t *s, const uint32_t *s_p, const uint32_t *s_q, const sg_rsa_signer *signer) {
  const sg_moduli *m = &signer->primes;
  sg_words h, idle;
  sg_pair difference, q_inverse;
  sg_words_reduce_once(h, s_q, 0, m->n[0], m->words);
  sg_words_sub_mod(h, s_p, h, m->n[0], m->words);
  sg_pair_load(&difference, h, sg_zero, m);
  sg_pair_load(&q_inverse, signer->key.q_inverse, sg_zero, m);
  sg_pair_mul(&difference, &difference, &q_inverse, m);
  sg_pair_store(h, idle, &difference, m);
  sg_words_mul_add(s, m->n[1], h, s_q, m->words);
}

void sg_rsa_crt_power(uint32_t *out, const uint32_t *x, const uint32_t *exponent_p,
                      const uint32_t *exponent_q, const sg_rsa_signer *signer) {
  const sg_rsa_secret *key = &signer->key;
  sg_words half[2];
  sg_pair radix_squared;
  sg_pair_load(&radix_squared, key->radix_squared[0], key->radix_squared[1], &signer->primes);
  reduce(half, x, &radix_squared, &signer->primes);
  sg_power(half[0], half[1], exponent_p, exponent_q, &radix_squared, &signer->primes);
  recombine(out, half[0], half[1], signer);
}

sg_error sg_rsa_invert(uint8_t *out, const uint8_t *x, const sg_rsa_signer *signer) {
  const size_t words = signer->verifier.words;
  sg_words input, s, check;
  sg_words_from_bytes(input, x, words);
  sg_rsa_crt_power(s, input, signer->key.exponent[0], signer->key.exponent[1], signer);

  /* If one half were wrong, gcd(s^e - x, n) would be the other prime. */
  sg_rsa_forward(check, s, &signer->verifier);
  SG_REQUIRE(sg_words_equal(check, input, words), sg_fault);
  sg_words_to_bytes(out, s, words);
  return NULL;
}

sg_error sg_rsa_private_op(sg_buffer results, sg_bytes private_key, const sg_bytes *values, size_t count) {
  sg_rsa_signer signer;
  SG_TRY(sg_rsa_open_private(&signer, private_key));
  const sg_rsa_verifier *verifier = &signer.verifier;
  SG_TRY(sg_require_output(results, count, verifier->bytes));
  for (size_t i = 0; i < count; i++) {
    sg_words x;
    SG_REQUIRE(values[i].length == verifier->bytes, "a value must be as long as the modulus");
    sg_words_from_bytes(x, values[i].data, verifier->words);
    SG_REQUIRE(sg_words_less(x, verifier->key.n, verifier->words), "a value must be below the modulus");
    SG_TRY(sg_rsa_invert(results.data + i * verifier->bytes, values[i].data, &signer));
  }
  return NULL;
}
