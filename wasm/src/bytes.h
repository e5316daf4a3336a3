/* Byte strings and big-endian integers. */
#ifndef SG_BYTES_H
#define SG_BYTES_H

#include "lanes.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t sg_read_u32(const uint8_t *in) {
  return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

static inline void sg_write_u32(uint8_t *out, uint32_t value) {
  for (int i = 0; i < 4; i++) out[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* For short strings, where WebAssembly's memory.copy costs more than the copying. Unlike memcpy, it takes a
 * null pointer with a zero length. */
static inline void sg_copy(uint8_t *out, const uint8_t *in, size_t length) {
  size_t i = 0;
  for (; i + 16 <= length; i += 16) memcpy(out + i, in + i, 16);
  for (; i < length; i++) out[i] = in[i];
}

static inline void sg_reverse(uint8_t *restrict out, const uint8_t *restrict in, size_t length) {
  size_t i = 0;
  for (sg_u8x16 x; i + 16 <= length; i += 16) {
    memcpy(&x, in + length - 16 - i, 16);
    x = __builtin_shufflevector(x, x, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    memcpy(out + i, &x, 16);
  }
  for (; i < length; i++) out[i] = in[length - 1 - i];
}

static inline void sg_xor(uint8_t *out, const uint8_t *in, size_t length) {
  for (size_t i = 0; i < length; i++) out[i] ^= in[i];
}

/* Takes the same time wherever the strings differ. */
static inline bool sg_equal(const uint8_t *a, const uint8_t *b, size_t length) {
  unsigned difference = 0;
  for (size_t i = 0; i < length; i++) difference |= (unsigned)(a[i] ^ b[i]);
  return difference == 0;
}

#endif
