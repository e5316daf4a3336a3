/* Plain numbers: arrays of `count` 32-bit words, least significant first. They carry values to and from the
 * kernel and do the linear-time work. An output may be one of the inputs, except in sg_words_mul_add. Only
 * the functions ending in _var branch on values. */
#ifndef SG_WORDS_H
#define SG_WORDS_H

#include "bytes.h"

#define SG_MAX_WORDS 128
#define SG_MAX_BYTES (4 * SG_MAX_WORDS)

typedef uint32_t sg_words[SG_MAX_WORDS];

static inline void sg_words_copy(uint32_t *out, const uint32_t *in, size_t count) {
  sg_copy((uint8_t *)out, (const uint8_t *)in, 4 * count);
}

/* From and to big-endian bytes, which must not overlap the words. */
static inline void sg_words_from_bytes(uint32_t *out, const uint8_t *in, size_t count) {
  sg_reverse((uint8_t *)out, in, 4 * count);
}

static inline void sg_words_to_bytes(uint8_t *out, const uint32_t *in, size_t count) {
  sg_reverse(out, (const uint8_t *)in, 4 * count);
}

/* a + (b & mask); returns the carry. */
static inline uint32_t sg_words_add_masked(uint32_t *out, const uint32_t *a, const uint32_t *b, uint32_t mask,
                                           size_t count) {
  uint64_t carry = 0;
  for (size_t i = 0; i < count; i++) {
    carry += (uint64_t)a[i] + (b[i] & mask);
    out[i] = (uint32_t)carry;
    carry >>= 32;
  }
  return (uint32_t)carry;
}

/* Returns the borrow. */
static inline uint32_t sg_words_sub(uint32_t *out, const uint32_t *a, const uint32_t *b, size_t count) {
  uint64_t borrow = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t difference = (uint64_t)a[i] - b[i] - borrow;
    out[i] = (uint32_t)difference;
    borrow = difference >> 63;
  }
  return (uint32_t)borrow;
}

/* x mod n, where x = a + top 2^(32 count) is below 2n. */
static inline void sg_words_reduce_once(uint32_t *out, const uint32_t *a, uint32_t top, const uint32_t *n,
                                        size_t count) {
  uint32_t borrow = sg_words_sub(out, a, n, count);
  sg_words_add_masked(out, out, n, top - borrow, count);
}

/* These two need a, b < n. */
static inline void sg_words_add_mod(uint32_t *out, const uint32_t *a, const uint32_t *b, const uint32_t *n,
                                    size_t count) {
  uint32_t carry = sg_words_add_masked(out, a, b, UINT32_MAX, count);
  sg_words_reduce_once(out, out, carry, n, count);
}

static inline void sg_words_sub_mod(uint32_t *out, const uint32_t *a, const uint32_t *b, const uint32_t *n,
                                    size_t count) {
  uint32_t borrow = sg_words_sub(out, a, b, count);
  sg_words_add_masked(out, out, n, -borrow, count);
}

/* out += a factor; returns the word that overflows. */
static inline uint32_t sg_words_add_scaled(uint32_t *out, const uint32_t *a, uint32_t factor, size_t count) {
  uint64_t carry = 0;
  for (size_t i = 0; i < count; i++) {
    carry += (uint64_t)a[i] * factor + out[i];
    out[i] = (uint32_t)carry;
    carry >>= 32;
  }
  return (uint32_t)carry;
}

extern const sg_words sg_zero, sg_one;

bool sg_words_equal(const uint32_t *a, const uint32_t *b, size_t count);
bool sg_words_less(const uint32_t *a, const uint32_t *b, size_t count);
/* 0 < a < n */
bool sg_words_in_range(const uint32_t *a, const uint32_t *n, size_t count);
/* a b + c, in 2 count words. */
void sg_words_mul_add(uint32_t *out, const uint32_t *a, const uint32_t *b, const uint32_t *c, size_t count);
/* Returns the remainder. */
uint32_t sg_words_divide_var(uint32_t *quotient, const uint32_t *a, uint32_t divisor, size_t count);
uint32_t sg_words_remainder_var(const uint32_t *a, uint32_t divisor, size_t count);
/* -n^-1 mod 2^32, for an odd n. */
uint32_t sg_negated_inverse(uint32_t n);

#endif
