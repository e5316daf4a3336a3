#include "bignum/prime.h"
#include "bignum/montgomery.h"

/* Sieving below 2^16 leaves one odd number in ten, for about the cost of one test of 1024 bits. */
#define SIEVE_LIMIT 65536
#define CANDIDATES 4096
/* Each confirmation tries two random bases, after base 2. */
#define CONFIRMATIONS 3

static const sg_words two = {2};

void sg_euler_test_var(bool passed[2], const uint32_t *n0, const uint32_t *n1, const uint32_t *base0,
                       const uint32_t *base1, size_t words) {
  sg_moduli m;
  sg_pair radix_squared;
  sg_words x[2], half[2];
  sg_moduli_init(&m, n0, n1, words);
  sg_pair_radix_squared(&radix_squared, &m);
  memcpy(x[0], base0, 4 * words);
  memcpy(x[1], base1, 4 * words);
  for (int lane = 0; lane < 2; lane++) sg_words_divide_var(half[lane], m.n[lane], 2, words);
  sg_power(x[0], x[1], half[0], half[1], &radix_squared, &m);
  for (int lane = 0; lane < 2; lane++) {
    sg_words negated;
    sg_words_sub(negated, m.n[lane], x[lane], words);
    passed[lane] = sg_words_equal(x[lane], sg_one, words) || sg_words_equal(negated, sg_one, words);
  }
}

static void draw(uint32_t *out, sg_stream *stream, size_t words) {
  uint8_t bytes[SG_MAX_BYTES];
  sg_stream_read(bytes, 4 * words, stream);
  sg_words_from_bytes(out, bytes, words);
}

/* Strikes out each i with start + 4i = residue, modulo an odd divisor. */
static void strike(bool *struck, const uint32_t *start, uint32_t residue, uint32_t divisor, size_t words) {
  uint32_t step = (residue + divisor - sg_words_remainder_var(start, divisor, words)) % divisor;
  while (step % 4 != 0) step += divisor;
  for (uint32_t i = step / 4; i < CANDIDATES; i += divisor) struck[i] = true;
}

static void sieve(bool *struck, const uint32_t *start, uint32_t e, size_t words) {
  bool odd_composite[SIEVE_LIMIT / 2] = {false};
  memset(struck, 0, CANDIDATES * sizeof *struck);
  strike(struck, start, 1, e, words);
  for (uint32_t small = 3; small < SIEVE_LIMIT; small += 2) {
    if (odd_composite[small / 2]) continue;
    for (uint32_t i = small * small / 2; i < SIEVE_LIMIT / 2; i += small) odd_composite[i] = true;
    strike(struck, start, 0, small, words);
  }
}

static bool confirm(const uint32_t *n, sg_stream *stream, size_t words) {
  for (int round = 0; round < CONFIRMATIONS; round++) {
    sg_words base[2];
    bool passed[2];
    for (int lane = 0; lane < 2; lane++) draw(base[lane], stream, words);
    sg_euler_test_var(passed, n, n, base[0], base[1], words);
    if (!passed[0] || !passed[1]) return false;
  }
  return true;
}

/* Tests the sieve's survivors among start + 4i in order, one per lane. */
static bool search(uint32_t *p, const uint32_t *start, sg_stream *stream, uint32_t e, size_t words) {
  bool struck[CANDIDATES], passed[2];
  sg_words candidate[2];
  int waiting = 0;
  sieve(struck, start, e, words);
  for (uint32_t i = 0; i < CANDIDATES; i++) {
    if (struck[i]) continue;
    memcpy(candidate[waiting], start, 4 * words);
    candidate[waiting][0] += 4 * i;
    if (++waiting < 2) continue;
    waiting = 0;
    sg_euler_test_var(passed, candidate[0], candidate[1], two, two, words);
    for (int lane = 0; lane < 2; lane++) {
      if (!passed[lane] || !confirm(candidate[lane], stream, words)) continue;
      memcpy(p, candidate[lane], 4 * words);
      return true;
    }
  }
  return false;
}

void sg_find_prime_var(uint32_t *p, sg_stream *stream, uint32_t e, size_t words) {
  sg_words start;
  do {
    draw(start, stream, words);
    start[words - 1] |= 0xc0000000;
    /* Clearing the bits that 4i will occupy keeps it from carrying. */
    start[0] = (start[0] & ~(4u * CANDIDATES - 1)) | 3;
  } while (!search(p, start, stream, e, words));
}
