/* Making, checking and opening RSA keys. */
#include "bignum/prime.h"
#include "boundary.h"
#include "schemes/rsa.h"

static sg_error check_parameters(uint64_t bits, uint32_t e) {
  static const uint32_t sizes[] = {512, 704, 1024, 1536, 2048, 2240, 3072, 4096};
  bool supported = false;
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) supported |= bits == sizes[i];
  SG_REQUIRE(supported, "an RSA modulus must have 512, 704, 1024, 1536, 2048, 2240, 3072 or 4096 bits");
  SG_REQUIRE(e == 3 || e == 65537, "the RSA exponent must be 3 or 65537");
  return NULL;
}

size_t sg_rsa_public_key_bytes(void) {
  return sizeof(sg_rsa_public);
}

size_t sg_rsa_private_key_bytes(void) {
  return sizeof(sg_rsa_public) + sizeof(sg_rsa_secret);
}

sg_error sg_rsa_find_primes(sg_buffer p, sg_buffer q, sg_bytes seed, uint32_t bits, uint32_t e) {
  sg_stream stream;
  SG_TRY(check_parameters(bits, e));
  SG_TRY(sg_stream_open(&stream, "rsa key", seed));
  /* Keys of other sizes and exponents from this seed must share no prime with this one. */
  sg_hash_number(&stream.prefix, bits, 4);
  sg_hash_number(&stream.prefix, e, 4);
  const sg_buffer out[2] = {p, q};
  for (int i = 0; i < 2; i++) {
    sg_words prime;
    SG_TRY(sg_require_output(out[i], 1, bits / 16));
    sg_find_prime_var(prime, &stream, e, bits / 64);
    sg_words_to_bytes(out[i].data, prime, bits / 64);
  }
  return NULL;
}

sg_error sg_rsa_public_key(sg_buffer key, sg_bytes n, uint32_t e) {
  SG_TRY(check_parameters(8 * (uint64_t)n.length, e));
  SG_REQUIRE(n.data[0] & 0x80, "the modulus must have its top bit set");
  SG_REQUIRE(n.data[n.length - 1] & 1, "the modulus must be odd");
  SG_TRY(sg_require_output(key, 1, sizeof(sg_rsa_public)));

  sg_rsa_public prepared = {.bits = (uint32_t)(8 * n.length), .e = e, .kernel = SG_KERNEL_MARK};
  sg_moduli m;
  sg_pair radix_squared, power;
  sg_words_from_bytes(prepared.n, n.data, n.length / 4);
  sg_moduli_init(&m, prepared.n, prepared.n, n.length / 4);
  sg_pair_radix_squared(&radix_squared, &m);
  for (int j = 0; j < SG_RADIX_POWERS; j++) {
    if (j == 0)
      power = radix_squared;
    else
      sg_pair_mul(&power, &power, &radix_squared, &m);
    sg_pair_store(prepared.radix_power[j], prepared.radix_power[j], &power, &m);
  }
  memcpy(key.data, &prepared, sizeof prepared);
  return NULL;
}

/* d = (1 + j (p - 1)) / e, for the one j below the prime e that makes the division exact. */
static sg_error invert_exponent(uint32_t *d, const uint32_t *p, uint32_t e, size_t words) {
  sg_words order, multiple = {1};
  sg_words_sub(order, p, sg_one, words);
  uint32_t residue = sg_words_remainder_var(order, e, words), j = 0;
  SG_REQUIRE(residue != 0, "e is not invertible: it divides p - 1 or q - 1");
  for (uint32_t sum = 1; sum != 0; j++) sum = sum + residue < e ? sum + residue : sum + residue - e;
  multiple[words] = sg_words_add_scaled(multiple, order, j, words);
  sg_words_divide_var(multiple, multiple, e, words + 1);
  memcpy(d, multiple, 4 * words);
  return NULL;
}

static void prepare_crt(sg_rsa_secret *secret, size_t words) {
  static const sg_words two = {2};
  sg_moduli m;
  sg_pair radix_squared, inverse;
  sg_moduli_init(&m, secret->prime[0], secret->prime[1], words);
  sg_pair_radix_squared(&radix_squared, &m);
  sg_pair_store(secret->radix_squared[0], secret->radix_squared[1], &radix_squared, &m);

  /* q^-1 = q^(p-2) mod p, in lane 0. */
  sg_words x, exponent, idle = {0};
  memcpy(x, secret->prime[1], 4 * words);
  sg_words_sub(exponent, secret->prime[0], two, words);
  sg_power(x, idle, exponent, sg_zero, &radix_squared, &m);
  sg_pair_load(&inverse, x, idle, &m);
  sg_pair_mul(&inverse, &inverse, &radix_squared, &m);
  sg_pair_store(secret->q_inverse, idle, &inverse, &m);
}

sg_error sg_rsa_private_key(sg_buffer key, sg_buffer n, sg_bytes p, sg_bytes q, uint32_t e) {
  SG_REQUIRE(p.length == q.length, "p and q must have the same length");
  SG_TRY(check_parameters(16 * (uint64_t)p.length, e));
  SG_TRY(sg_require_output(key, 1, sg_rsa_private_key_bytes()));
  SG_TRY(sg_require_output(n, 2, p.length));

  const size_t words = p.length / 4;
  sg_rsa_secret secret = {0};
  sg_words product;
  sg_words_from_bytes(secret.prime[0], p.data, words);
  sg_words_from_bytes(secret.prime[1], q.data, words);
  SG_REQUIRE(!sg_words_equal(secret.prime[0], secret.prime[1], words), "p and q must differ");
  sg_words_mul_add(product, secret.prime[0], secret.prime[1], sg_zero, words);
  sg_words_to_bytes(n.data, product, 2 * words);
  /* If the product is odd with its top bit set, so are both factors. */
  SG_TRY(sg_rsa_public_key((sg_buffer){key.data, sizeof(sg_rsa_public)}, (sg_bytes){n.data, n.length}, e));

  static const sg_words base = {3};
  bool prime[2];
  sg_euler_test_var(prime, secret.prime[0], secret.prime[1], base, base, words);
  SG_REQUIRE(prime[0] && prime[1], "p and q must be prime");
  for (int i = 0; i < 2; i++) SG_TRY(invert_exponent(secret.exponent[i], secret.prime[i], e, words));
  prepare_crt(&secret, words);
  memcpy(key.data + sizeof(sg_rsa_public), &secret, sizeof secret);
  return NULL;
}

sg_error sg_rsa_open_public(sg_rsa_verifier *verifier, sg_bytes public_key) {
  SG_REQUIRE(public_key.length == sizeof(sg_rsa_public), "this is not a prepared RSA public key");
  memcpy(&verifier->key, public_key.data, sizeof(sg_rsa_public));
  SG_TRY(check_parameters(verifier->key.bits, verifier->key.e));
  verifier->bytes = verifier->key.bits / 8;
  verifier->words = verifier->key.bits / 32;
  sg_moduli_init(&verifier->n, verifier->key.n, verifier->key.n, verifier->words);
  SG_REQUIRE(verifier->key.kernel == SG_KERNEL_MARK, "another build of the core prepared this key");
  return NULL;
}

sg_error sg_rsa_open_private(sg_rsa_signer *signer, sg_bytes private_key) {
  SG_REQUIRE(private_key.length == sg_rsa_private_key_bytes(), "this is not a prepared RSA private key");
  SG_TRY(sg_rsa_open_public(&signer->verifier, (sg_bytes){private_key.data, sizeof(sg_rsa_public)}));
  memcpy(&signer->key, private_key.data + sizeof(sg_rsa_public), sizeof(sg_rsa_secret));
  sg_moduli_init(&signer->primes, signer->key.prime[0], signer->key.prime[1], signer->verifier.words / 2);
  return NULL;
}
