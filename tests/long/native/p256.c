#include "check.h"
#include "ec/comb.h"

enum { WORDS = SG_FIELD_WORDS, TOP = SG_FIELD_LIMBS - 1 };

/* The twins work on plain words mod m, one bit at a time. */

/* x = 2 x + bit y */
static void twin_step(sg_u256 *x, bool bit, const uint32_t *y, const sg_field *field) {
  sg_words_add_mod(x->word, x->word, x->word, field->modulus.word, WORDS);
  if (bit) sg_words_add_mod(x->word, x->word, y, field->modulus.word, WORDS);
}

static sg_u256 twin_product(sg_u256 a, sg_u256 b, const sg_field *field) {
  sg_u256 product = {{0}};
  for (int bit = 255; bit >= 0; bit--) twin_step(&product, a.word[bit / 32] >> bit % 32 & 1, b.word, field);
  return product;
}

/* x = x + j y */
static void twin_add(sg_u256 *x, int32_t j, sg_u256 y, const sg_field *field) {
  y = twin_product((sg_u256){{(uint32_t)(j < 0 ? -j : j)}}, y, field);
  (j < 0 ? sg_words_sub_mod : sg_words_add_mod)(x->word, x->word, y.word, field->modulus.word, WORDS);
}

static sg_u256 twin_shift(sg_u256 x, int limbs, const sg_field *field) {
  for (int bit = 0; bit < limbs * SG_FIELD_LIMB_BITS; bit++) twin_step(&x, false, sg_zero, field);
  return x;
}

/* Also checks that the limbs are within their bounds, and that storing gives the same number. */
static sg_u256 value_of(const sg_residue *a, const sg_field *field) {
  sg_u256 x = {{0}}, stored;
  for (int i = TOP; i >= 0; i--) {
    CHECK(i == TOP || (a->limb[i] >= 0 && a->limb[i] <= SG_FIELD_LIMB_MASK));
    x = twin_shift(x, 1, field);
    twin_add(&x, a->limb[i], (sg_u256){{1}}, field);
  }
  sg_residue_store(&stored, a, field);
  CHECK(sg_words_equal(stored.word, x.word, WORDS));
  return x;
}

static bool equal(sg_u256 a, sg_u256 b) {
  return sg_words_equal(a.word, b.word, WORDS);
}

static uint32_t edgy_word(void) {
  return (uint32_t[]){0, 1, UINT32_MAX, UINT32_MAX, random_word()}[random_word() % 5];
}

/* Anywhere between -m and 2m, and mostly near a multiple of m. */
static sg_residue edgy_residue(void) {
  sg_residue a;
  for (int i = 0; i < TOP; i++) a.limb[i] = (int32_t)(edgy_word() & SG_FIELD_LIMB_MASK);
  a.limb[TOP] = (int32_t[]){1 - (1 << 24), -1, 0, (1 << 24) - 1, 1 << 24, (1 << 25) - 2}[random_word() % 6];
  return a;
}

static void check_field(sg_residue a, sg_residue b, const sg_field *field) {
  const int j = (int)(random_word() % 33) - 16, k = (int)(random_word() % 33) - 16;
  const sg_u256 x = value_of(&a, field), y = value_of(&b, field), zero = {{0}};
  sg_u256 sum = zero;
  sg_residue product, combined, out;
  sg_field_mul(&product, &a, &b, field);
  CHECK(equal(twin_shift(value_of(&product, field), SG_FIELD_LIMBS, field), twin_product(x, y, field)));
  sg_field_combine(&combined, j, &a, k, &b, field);
  twin_add(&sum, j, x, field);
  twin_add(&sum, k, y, field);
  CHECK(equal(value_of(&combined, field), sum));
  sg_field_divide(&out, &a, &b, field);
  const sg_u256 quotient = value_of(&out, field);
  CHECK(equal(y, zero) ? equal(quotient, zero) : equal(twin_product(quotient, y, field), x));
  if (field != &sg_p256_p) return;

  sg_mul_p(&out, &a, &b);
  CHECK(memcmp(&out, &product, sizeof out) == 0);
  sg_combine_p(&out, j, &a, k, &b);
  CHECK(memcmp(&out, &combined, sizeof out) == 0);
  sg_field_mul(&product, &a, &a, field);
  sg_sqr_p(&out, &a);
  CHECK(memcmp(&out, &product, sizeof out) == 0);
  CHECK(sg_is_zero_p_var(&a) == equal(x, zero));
}

static void check_fields(const sg_field *field) {
  sg_residue modulus;
  sg_residue_load(&modulus, &field->modulus);
  check_field(modulus, edgy_residue(), field);
  check_field(edgy_residue(), modulus, field);
  check_field((sg_residue){{0}}, (sg_residue){{0}}, field);
  for (int i = 0; i < 500; i++) check_field(edgy_residue(), edgy_residue(), field);
}

/* (2u) G by the masked comb, against u G + u G, in which the first two points added are equal. */
static void check_combs(void) {
  sg_point point;
  sg_comb comb;
  sg_point_generator(&point);
  sg_comb_init(&comb, &point);
  for (int i = 0; i < 500; i++) {
    sg_u256 u = {{0}}, twice, x[2], y[2];
    if (i < 256) u.word[i / 32] = 1u << i % 32;
    for (int j = 0; i > 256 && j < WORDS; j++) u.word[j] = edgy_word();
    sg_words_reduce_once(u.word, u.word, 0, sg_p256_n.modulus.word, WORDS);
    sg_words_add_mod(twice.word, u.word, u.word, sg_p256_n.modulus.word, WORDS);
    sg_comb_base(&point, &twice);
    sg_point_to_affine(&x[0], &y[0], &point);
    sg_comb_sum_var(&point, &u, &u, &comb);
    sg_point_to_affine(&x[1], &y[1], &point);
    CHECK(equal(x[0], x[1]) && equal(y[0], y[1]));
    CHECK(sg_point_from_affine(&point, &x[0], &y[0]) == !equal(u, (sg_u256){{0}}));
  }
}

static sg_bytes prepare(sg_bytes point) {
  sg_buffer key = buffer(sg_p256_public_key_bytes());
  CHECK(sg_p256_public_key(key, flipped(point, 519)));
  CHECK(sg_p256_public_key(key, noise(0)));
  CHECK(sg_p256_public_key(buffer(key.length - 1), point));
  SUCCEEDS(sg_p256_public_key(key, point));
  return view(key);
}

static uint8_t verify(sg_bytes key, sg_bytes message, sg_bytes signature) {
  sg_buffer checks = buffer(1);
  SUCCEEDS(sg_p256_verify(checks, key, &(sg_signed){message, signature}, 1));
  return checks.data[0];
}

static void check_round_trip(sg_bytes message) {
  sg_bytes seed = noise(32);
  sg_buffer d = buffer(32), point = buffer(65), token = buffer(64), signature = buffer(64);
  sg_token_request request = {view(token), message};
  CHECK(sg_p256_generate(d, buffer(64), seed));
  SUCCEEDS(sg_p256_generate(d, point, seed));
  CHECK(sg_p256_tokens(buffer(63), &seed, 1));
  SUCCEEDS(sg_p256_tokens(token, &seed, 1));
  CHECK(sg_p256_sign(buffer(63), view(d), &request, 1));
  SUCCEEDS(sg_p256_sign(signature, view(d), &request, 1));
  sg_bytes key = prepare(view(point));
  CHECK(verify(key, message, view(signature)) == SG_OK);
  CHECK(verify(key, message, flipped(view(signature), random_word() % 512)) == SG_BAD_EQUATION);
  CHECK(verify(key, message, noise(message.length % 64)) == SG_BAD_LENGTH);
  CHECK(verify(key, message, view(buffer(64))) == SG_BAD_RANGE);
}

void check_p256(void) {
  check_fields(&sg_p256_p);
  check_fields(&sg_p256_n);
  check_combs();
  /* RFC 6979, A.2.5: "sample" with SHA-256. */
  sg_bytes key = prepare(from_hex("0460fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"
                                  "7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299"));
  sg_bytes signature = from_hex("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
                                "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8");
  CHECK(verify(key, from_hex("73616d706c65"), signature) == SG_OK);
  for (size_t length = 0; length < 70; length++) check_round_trip(noise(length));
}
