/* Arithmetic modulo P-256's two primes: p for coordinates and n, the group's order, for scalars. Numbers are
 * eight words, always fully reduced. Products are Montgomery products with R = 2^256. They are too small to
 * repay the lane kernel's set-up. Nothing here branches on a value. */
#ifndef SG_FIELD_H
#define SG_FIELD_H

#include "bignum/words.h"

#define SG_FIELD_WORDS 8

typedef struct {
  uint32_t word[SG_FIELD_WORDS];
} sg_u256;

typedef struct {
  sg_u256 modulus, radix_squared;
  void (*mul)(sg_u256 *out, const sg_u256 *a, const sg_u256 *b);
} sg_field;

extern const sg_field sg_p256_p, sg_p256_n;

/* a b / R. */
void sg_mul_p(sg_u256 *out, const sg_u256 *a, const sg_u256 *b);
void sg_mul_n(sg_u256 *out, const sg_u256 *a, const sg_u256 *b);
void sg_add_p(sg_u256 *out, const sg_u256 *a, const sg_u256 *b);
void sg_sub_p(sg_u256 *out, const sg_u256 *a, const sg_u256 *b);

/* To and from Montgomery form. */
void sg_field_enter(sg_u256 *out, const sg_u256 *a, const sg_field *field);
void sg_field_leave(sg_u256 *out, const sg_u256 *a, const sg_field *field);
/* In Montgomery form; 0 gives 0. */
void sg_field_invert(sg_u256 *out, const sg_u256 *a, const sg_field *field);

#endif
