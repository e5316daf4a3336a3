#include "ec/field.h"
#include "lanes.h"

/* p = 2^256 - 2^224 + 2^192 + 2^96 - 1, from FIPS 186-4, D.1.2.3. */
const sg_field sg_p256_p = {
    .modulus = {{0xffffffff, 0xffffffff, 0xffffffff, 0x00000000, 0x00000000, 0x00000000, 0x00000001,
                 0xffffffff}},
    .radix_squared = {{0x00000003, 0x00000000, 0xffffffff, 0xfffffffb, 0xfffffffe, 0xffffffff, 0xfffffffd,
                       0x00000004}},
    .mul = sg_mul_p,
};

const sg_field sg_p256_n = {
    .modulus = {{0xfc632551, 0xf3b9cac2, 0xa7179e84, 0xbce6faad, 0xffffffff, 0xffffffff, 0x00000000,
                 0xffffffff}},
    .radix_squared = {{0xbe79eea2, 0x83244c95, 0x49bd6fa6, 0x4699799c, 0x2b6bec59, 0x2845b239, 0xf3d95620,
                       0x66e12d94}},
    .mul = sg_mul_n,
};

/* -modulus^-1 mod 2^32 */
#define P_INVERSE 1
#define N_INVERSE 0xee00bc4f

/* Inlined and unrolled once per modulus, so that p's words, which are 0, 1 or -1, cost no multiplication. */
SG_INLINE void multiply(sg_u256 *out, const sg_u256 *a, const sg_u256 *b, const sg_u256 *modulus,
                        uint32_t inverse) {
  /* The running sum stays below twice the modulus, so `top` is one bit. */
  uint32_t t[SG_FIELD_WORDS] = {0}, top = 0;
  for (size_t i = 0; i < SG_FIELD_WORDS; i++) {
    uint64_t product = (uint64_t)a->word[0] * b->word[i] + t[0];
    uint32_t q = (uint32_t)product * inverse;
    uint64_t reduced = (uint64_t)modulus->word[0] * q + (uint32_t)product;
#pragma GCC unroll 8
    for (size_t j = 1; j < SG_FIELD_WORDS; j++) {
      product = (uint64_t)a->word[j] * b->word[i] + t[j] + (product >> 32);
      reduced = (uint64_t)modulus->word[j] * q + (uint32_t)product + (reduced >> 32);
      t[j - 1] = (uint32_t)reduced;
    }
    uint64_t last = (product >> 32) + (reduced >> 32) + top;
    t[SG_FIELD_WORDS - 1] = (uint32_t)last;
    top = (uint32_t)(last >> 32);
  }
  sg_words_reduce_once(out->word, t, top, modulus->word, SG_FIELD_WORDS);
}

void sg_mul_p(sg_u256 *out, const sg_u256 *a, const sg_u256 *b) {
  multiply(out, a, b, &sg_p256_p.modulus, P_INVERSE);
}

void sg_mul_n(sg_u256 *out, const sg_u256 *a, const sg_u256 *b) {
  multiply(out, a, b, &sg_p256_n.modulus, N_INVERSE);
}

void sg_add_p(sg_u256 *out, const sg_u256 *a, const sg_u256 *b) {
  sg_u256 sum;
  sg_words_add_mod(sum.word, a->word, b->word, sg_p256_p.modulus.word, SG_FIELD_WORDS);
  *out = sum;
}

void sg_sub_p(sg_u256 *out, const sg_u256 *a, const sg_u256 *b) {
  sg_u256 difference;
  sg_words_sub_mod(difference.word, a->word, b->word, sg_p256_p.modulus.word, SG_FIELD_WORDS);
  *out = difference;
}

static const sg_u256 one = {{1}};

void sg_field_enter(sg_u256 *out, const sg_u256 *a, const sg_field *field) {
  field->mul(out, a, &field->radix_squared);
}

void sg_field_leave(sg_u256 *out, const sg_u256 *a, const sg_field *field) {
  field->mul(out, a, &one);
}

/* a^(modulus - 2) in windows of four bits. The exponent is public, so it may index the table. */
void sg_field_invert(sg_u256 *out, const sg_u256 *a, const sg_field *field) {
  sg_u256 powers[16], exponent = field->modulus;
  exponent.word[0] -= 2;
  sg_field_enter(&powers[0], &one, field);
  for (size_t i = 1; i < 16; i++) field->mul(&powers[i], &powers[i - 1], a);
  *out = powers[0];
  for (int bit = 252; bit >= 0; bit -= 4) {
    uint32_t window = exponent.word[bit / 32] >> bit % 32 & 15;
    for (int i = 0; i < 4; i++) field->mul(out, out, out);
    if (window != 0) field->mul(out, out, &powers[window]);
  }
}
