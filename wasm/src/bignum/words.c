#include "bignum/words.h"

const sg_words sg_zero = {0}, sg_one = {1};

bool sg_words_equal(const uint32_t *a, const uint32_t *b, size_t count) {
  uint32_t difference = 0;
  for (size_t i = 0; i < count; i++) difference |= a[i] ^ b[i];
  return difference == 0;
}

bool sg_words_less(const uint32_t *a, const uint32_t *b, size_t count) {
  /* Two words at a time, after the odd one. */
  bool less = count % 2 == 1 && a[0] < b[0];
  for (size_t i = count % 2; i < count; i += 2) {
    uint64_t x, y;
    memcpy(&x, a + i, 8);
    memcpy(&y, b + i, 8);
    less = (x < y) | ((x == y) & less);
  }
  return less;
}

bool sg_words_in_range(const uint32_t *a, const uint32_t *n, size_t count) {
  bool zero = sg_words_equal(a, sg_zero, count), less = sg_words_less(a, n, count);
  return less & !zero;
}

void sg_words_mul_add(uint32_t *out, const uint32_t *a, const uint32_t *b, const uint32_t *c, size_t count) {
  memcpy(out, c, 4 * count);
  for (size_t i = 0; i < count; i++) out[count + i] = sg_words_add_scaled(out + i, a, b[i], count);
}

uint32_t sg_words_divide_var(uint32_t *quotient, const uint32_t *a, uint32_t divisor, size_t count) {
  uint64_t rest = 0;
  for (size_t i = count; i-- > 0;) {
    rest = rest << 32 | a[i];
    quotient[i] = (uint32_t)(rest / divisor);
    rest -= (uint64_t)quotient[i] * divisor;
  }
  return (uint32_t)rest;
}

uint32_t sg_words_remainder_var(const uint32_t *a, uint32_t divisor, size_t count) {
  sg_words quotient;
  return sg_words_divide_var(quotient, a, divisor, count);
}

uint32_t sg_negated_inverse(uint32_t n) {
  /* n n = 1 mod 8, and each Newton step doubles the number of right bits: 3, 6, 12, 24, 48. */
  uint32_t inverse = n;
  for (int i = 0; i < 4; i++) inverse *= 2 - n * inverse;
  return -inverse;
}
