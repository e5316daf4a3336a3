#include "bignum/division.h"

#define WORD 4294967296.0

static bool is_less(const uint32_t *a, const uint32_t *b, size_t words) {
  while (words > 1 && a[words - 1] == b[words - 1]) words--;
  return a[words - 1] < b[words - 1];
}

/* x -= n factor; returns what the word above must lose. */
static uint32_t subtract_scaled(uint32_t *x, const uint32_t *n, uint32_t factor, size_t words) {
  uint64_t borrow = 0;
  for (size_t i = 0; i < words; i++) {
    borrow += (uint64_t)n[i] * factor;
    const uint32_t low = (uint32_t)borrow;
    borrow = (borrow >> 32) + (x[i] < low);
    x[i] -= low;
  }
  return (uint32_t)borrow;
}

static double leading(uint32_t top, const uint32_t *x, size_t words) {
  return (top * WORD + x[words - 1]) * WORD + x[words - 2];
}

/* Long division. Each digit is guessed from the leading words, never too high and at most 2 too low. */
void sg_reduce_var(uint32_t *x, size_t count, const uint32_t *n, size_t words) {
  const double reciprocal = (1 - 0x1p-48) / (leading(0, n, words) + 1);
  for (size_t i = count - words + 1; i-- > 0;) {
    uint32_t top = 0, *window = x + i;
    if (i + words < count) {
      top = window[words];
      window[words] = 0;
    }
    top -= subtract_scaled(window, n, (uint32_t)(leading(top, window, words) * reciprocal), words);
    while (top > 0 || !is_less(window, n, words)) top -= subtract_scaled(window, n, 1, words);
  }
}

void sg_shift_right(uint32_t *x, uint32_t top, unsigned bits, size_t words) {
  while (words-- > 0) {
    const uint32_t word = x[words];
    x[words] = word >> bits | top << (32 - bits);
    top = word;
  }
}

/* The binary Euclidean algorithm. Each row keeps factor a = value mod n, and the second value stays odd. */
void sg_invert_var(uint32_t *out, const uint32_t *a, const uint32_t *n, size_t words) {
  struct row {
    sg_words value, factor;
  } rows[2], *u = &rows[0], *v = &rows[1];
  const uint32_t negated_inverse = sg_negated_inverse(n[0]);
  for (size_t i = 0; i < words; i++) {
    u->value[i] = a[i];
    v->value[i] = n[i];
    u->factor[i] = i == 0;
    v->factor[i] = 0;
  }
  while (u->value[0] != 0 || !is_less(u->value, sg_one, words)) {
    if (u->value[0] & 1) {
      if (is_less(u->value, v->value, words)) {
        struct row *larger = v;
        v = u;
        u = larger;
      }
      sg_words_sub(u->value, u->value, v->value, words);
      sg_words_sub_mod(u->factor, u->factor, v->factor, n, words);
    }
    /* Adding this multiple of n makes the factor as even as the value. */
    const unsigned zeros = (unsigned)__builtin_ctz(u->value[0] | 0x80000000);
    const uint32_t multiple = u->factor[0] * negated_inverse & ((1u << zeros) - 1);
    sg_shift_right(u->value, 0, zeros, words);
    sg_shift_right(u->factor, sg_words_add_scaled(u->factor, n, multiple, words), zeros, words);
  }
  memcpy(out, v->factor, 4 * words);
}
