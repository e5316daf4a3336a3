#include "schemes/long_exponent.h"
#include "bignum/division.h"
#include "boundary.h"

/* e - 2^bits, for each size of modulus in rising order. */
static uint32_t excess_for(uint32_t bits) {
  static const uint16_t primes[][2] = {{512, 75},   {704, 327},   {1024, 643}, {1536, 75},
                                       {2048, 981}, {2240, 1021}, {3072, 813}, {4096, 1761}};
  size_t i = 0;
  while (primes[i][0] < bits) i++;
  return primes[i][1];
}

void sg_long_forward(uint32_t *out, const uint32_t *x, const sg_rsa_verifier *verifier) {
  const sg_moduli *m = &verifier->n;
  const uint32_t excess = excess_for(verifier->key.bits);
  sg_pair base, power;
  sg_pair_load(&base, x, x, m);
  sg_pair_load(&power, verifier->key.radix_power[0], verifier->key.radix_power[0], m);
  sg_pair_mul(&base, &base, &power, m);
  power = base;
  for (size_t bit = verifier->key.bits; bit-- > 0;) {
    sg_pair_sqr(&power, &power, m);
    if (sg_bit(&excess, bit, 1)) sg_pair_mul(&power, &power, &base, m);
  }
  sg_pair_leave(out, out, &power, m);
}

/* 1 / e mod (p - 1): the odd one of the two inverses modulo the odd number (p - 1) / 2. */
static sg_error invert_exponent(uint32_t *d, const uint32_t *p, const sg_rsa_verifier *verifier) {
  const size_t words = verifier->words / 2;
  uint32_t e[SG_MAX_WORDS + 1] = {excess_for(verifier->key.bits)};
  sg_words half;
  SG_REQUIRE(p[0] % 4 == 3, "the long exponent needs primes that are 3 mod 4");
  e[verifier->words] = 1;
  sg_words_divide_var(half, p, 2, words);
  sg_reduce_var(e, verifier->words + 1, half, words);
  sg_invert_var(d, e, half, words);
  sg_words_add_masked(d, d, half, (d[0] & 1) - 1, words);
  return NULL;
}

sg_error sg_long_invert(uint8_t *out, const uint8_t *x, const sg_rsa_signer *signer) {
  const sg_rsa_verifier *verifier = &signer->verifier;
  sg_words d[2], input, s, check;
  for (int i = 0; i < 2; i++) SG_TRY(invert_exponent(d[i], signer->key.prime[i], verifier));
  sg_words_from_bytes(input, x, verifier->words);
  sg_rsa_crt_power(s, input, d[0], d[1], signer);
  sg_long_forward(check, s, verifier);
  SG_REQUIRE(sg_words_equal(check, input, verifier->words), sg_fault);
  sg_words_to_bytes(out, s, verifier->words);
  return NULL;
}
