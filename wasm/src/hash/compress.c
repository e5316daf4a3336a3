/* SHA-256's compression function, written once for words and for lanes of words. */
#include "hash/sha256.h"

/* The first 32 bits of the fractions of the cube roots of the first 64 primes. */
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

#define ROTATE(x, n) ((x) >> (n) | (x) << (32 - (n)))
#define SUM(x, i, j, k) (ROTATE(x, i) ^ ROTATE(x, j) ^ ROTATE(x, k))
#define SIGMA(x, i, j, k) (ROTATE(x, i) ^ ROTATE(x, j) ^ (x) >> (k))

/* The compiler's own grouping of a round's sums is a fifth slower. */
#define ADD(x, y)                                                                                            \
  x += y;                                                                                                    \
  SG_PIN(x)

/* Round base + i. Instead of moving the eight variables along, each round renames them; the schedule is a
 * ring of 16 words. The majority's b ^ c is the last round's a ^ b. */
#define ROUND(i, a, b, c, d, e, f, g, h)                                                                     \
  if (base > 0)                                                                                              \
    w[i] += SIGMA(w[(i + 1) % 16], 7, 18, 3) + w[(i + 9) % 16] + SIGMA(w[(i + 14) % 16], 17, 19, 10);        \
  ADD(h, w[i] + round_constants[base + i]);                                                                  \
  ADD(h, g ^ (e & (f ^ g)));                                                                                 \
  ADD(h, SUM(e, 6, 11, 25));                                                                                 \
  ADD(d, h);                                                                                                 \
  b_c = a_b;                                                                                                 \
  a_b = a ^ b;                                                                                               \
  SG_PIN(a_b);                                                                                               \
  ADD(h, b ^ (a_b & b_c));                                                                                   \
  ADD(h, SUM(a, 2, 13, 22));

#define EIGHT_ROUNDS(i)                                                                                      \
  ROUND(i + 0, v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7])                                               \
  ROUND(i + 1, v[7], v[0], v[1], v[2], v[3], v[4], v[5], v[6])                                               \
  ROUND(i + 2, v[6], v[7], v[0], v[1], v[2], v[3], v[4], v[5])                                               \
  ROUND(i + 3, v[5], v[6], v[7], v[0], v[1], v[2], v[3], v[4])                                               \
  ROUND(i + 4, v[4], v[5], v[6], v[7], v[0], v[1], v[2], v[3])                                               \
  ROUND(i + 5, v[3], v[4], v[5], v[6], v[7], v[0], v[1], v[2])                                               \
  ROUND(i + 6, v[2], v[3], v[4], v[5], v[6], v[7], v[0], v[1])                                               \
  ROUND(i + 7, v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[0])

#define COMPRESS(state_word, block_word)                                                                     \
  state_word v[8];                                                                                           \
  block_word w[16];                                                                                          \
  for (int i = 0; i < 16; i++) w[i] = block[i];                                                              \
  for (int i = 0; i < 8; i++) v[i] = state[i];                                                               \
  state_word a_b = v[1] ^ v[2], b_c;                                                                         \
  for (int base = 0; base < 64; base += 16) {                                                                \
    EIGHT_ROUNDS(0)                                                                                          \
    EIGHT_ROUNDS(8)                                                                                          \
  }                                                                                                          \
  for (int i = 0; i < 8; i++) state[i] += v[i]

void sg_compress(uint32_t state[8], const uint32_t block[16]) {
  COMPRESS(uint32_t, uint32_t);
}

void sg_compress_lanes(sg_u32x4 state[8], const sg_u32x4 block[16]) {
  COMPRESS(sg_u32x4, sg_u32x4);
}

void sg_compress_common(sg_u32x4 state[8], const uint32_t block[16]) {
  COMPRESS(sg_u32x4, uint32_t);
}
