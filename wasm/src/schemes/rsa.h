/* The RSA permutation and its full-domain hash, on which most of the schemes are built. */
#ifndef SG_RSA_H
#define SG_RSA_H

#include "bignum/montgomery.h"
#include "hash/sha256.h"

#define SG_RADIX_POWERS 12
#define SG_MAX_HALF_WORDS (SG_MAX_WORDS / 2)

/* The prepared keys. */

typedef struct {
  uint32_t bits, e, kernel;
  sg_words n;
  sg_words radix_power[SG_RADIX_POWERS]; /* R^2, R^3, ... mod n */
} sg_rsa_public;

typedef struct {
  /* For p, then q. */
  uint32_t prime[2][SG_MAX_HALF_WORDS];
  uint32_t exponent[2][SG_MAX_HALF_WORDS]; /* e^-1 mod (prime - 1) */
  uint32_t radix_squared[2][SG_MAX_HALF_WORDS];
  uint32_t q_inverse[SG_MAX_HALF_WORDS]; /* mod p, in Montgomery form */
} sg_rsa_secret;

/* A private key is an sg_rsa_public followed by an sg_rsa_secret. Opening a key checks it and loads it into
 * the kernel for the length of one call. */

typedef struct {
  sg_rsa_public key;
  size_t bytes, words;
  sg_moduli n; /* in both lanes */
} sg_rsa_verifier;

typedef struct {
  sg_rsa_verifier verifier;
  sg_rsa_secret key;
  sg_moduli primes;
} sg_rsa_signer;

sg_error sg_rsa_open_public(sg_rsa_verifier *verifier, sg_bytes public_key);
sg_error sg_rsa_open_private(sg_rsa_signer *signer, sg_bytes private_key);

/* FDH of what the hasher has absorbed: k bytes of MGF1, with the top bit cleared. */
void sg_rsa_fdh(uint8_t *out, const sg_hasher *input, const sg_rsa_verifier *verifier);
void sg_rsa_fdh_words(uint32_t *x, const sg_hasher *input, const sg_rsa_verifier *verifier);
/* The same, of one whole message. */
void sg_rsa_hash_message(uint32_t *x, sg_bytes message, const sg_rsa_verifier *verifier);

/* Reads k bytes, and says whether 0 < x < n. */
bool sg_rsa_read(uint32_t *x, const uint8_t *bytes, const sg_rsa_verifier *verifier);

/* x^e mod n. */
void sg_rsa_forward(uint32_t *out, const uint32_t *x, const sg_rsa_verifier *verifier);
/* A power of x < n, unchecked. The exponent is given mod p - 1 and mod q - 1, in half as many words as n. */
void sg_rsa_crt_power(uint32_t *out, const uint32_t *x, const uint32_t *exponent_p,
                      const uint32_t *exponent_q, const sg_rsa_signer *signer);
/* x^d mod n, on k bytes, for x < n; or sg_fault, with nothing written. */
sg_error sg_rsa_invert(uint8_t *out, const uint8_t *x, const sg_rsa_signer *signer);
/* FDH(input)^d. */
sg_error sg_rsa_sign_hashed(uint8_t *out, const sg_hasher *input, const sg_rsa_signer *signer);

/* The squarings that take s to s^((e-1)/2), for e = 65537. */
#define SG_HALF_POWER_SQUARINGS 15

/* A running product mod n of at least one plain number. Factors are dealt to the two lanes in turn. */
typedef struct {
  const sg_rsa_verifier *verifier;
  size_t dealt;
  sg_words waiting; /* the last factor dealt, if their number is odd */
  sg_pair lanes;
  /* Factors that are kept back, to ride in the idle lane of those squarings. */
  size_t seats, riders;
  sg_words rider[SG_HALF_POWER_SQUARINGS];
} sg_rsa_product;

void sg_rsa_product_init(sg_rsa_product *product, const sg_rsa_verifier *verifier);
/* Optional, before the first factor: the product will end in sg_rsa_product_is_power, which then costs less.
 */
void sg_rsa_product_expect_power(sg_rsa_product *product);
void sg_rsa_product_include(sg_rsa_product *product, const uint32_t *factor);
/* One of these two ends it. The second tests whether it is s^e. */
void sg_rsa_product_finish(uint32_t *out, sg_rsa_product *product);
bool sg_rsa_product_is_power(sg_rsa_product *product, const uint32_t *s);

#endif
