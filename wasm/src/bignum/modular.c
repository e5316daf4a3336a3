/* The public face of the kernel: products and powers for any modulus, two items at a time. */
#include "bignum/montgomery.h"
#include "boundary.h"

typedef void operation(sg_words a[2], sg_words b[2], const sg_pair *radix_squared, const sg_moduli *m);

static void multiply(sg_words a[2], sg_words b[2], const sg_pair *radix_squared, const sg_moduli *m) {
  sg_pair x, y;
  sg_pair_load(&x, a[0], a[1], m);
  sg_pair_load(&y, b[0], b[1], m);
  sg_pair_mul(&x, &x, &y, m);
  sg_pair_mul(&x, &x, radix_squared, m);
  sg_pair_store(a[0], a[1], &x, m);
}

static void power(sg_words a[2], sg_words b[2], const sg_pair *radix_squared, const sg_moduli *m) {
  sg_power(a[0], a[1], b[0], b[1], radix_squared, m);
}

static sg_error check_operands(const sg_operands *item, size_t k) {
  SG_REQUIRE(k >= 32 && k <= SG_MAX_BYTES && k % 4 == 0,
             "a modulus must have 32 to 512 bytes, a multiple of 4");
  SG_REQUIRE(item->a.length == k && item->b.length == k && item->n.length == k,
             "all numbers in a batch must have the same length");
  SG_REQUIRE(item->n.data[0] & 0x80, "the modulus must have its top bit set");
  SG_REQUIRE(item->n.data[k - 1] & 1, "the modulus must be odd");
  return NULL;
}

static sg_error apply(sg_buffer out, operation *operate, const sg_operands *items, size_t count) {
  const size_t k = count > 0 ? items[0].n.length : 0, words = k / 4;
  for (size_t i = 0; i < count; i++) SG_TRY(check_operands(&items[i], k));
  SG_TRY(sg_require_output(out, count, k));
  for (size_t i = 0; i < count; i += 2) {
    const size_t index[2] = {i, i + 1 < count ? i + 1 : i};
    sg_words a[2], b[2], n[2];
    for (int lane = 0; lane < 2; lane++) {
      sg_words_from_bytes(a[lane], items[index[lane]].a.data, words);
      sg_words_from_bytes(b[lane], items[index[lane]].b.data, words);
      sg_words_from_bytes(n[lane], items[index[lane]].n.data, words);
    }
    sg_moduli m;
    sg_pair radix_squared;
    sg_moduli_init(&m, n[0], n[1], words);
    sg_pair_radix_squared(&radix_squared, &m);
    operate(a, b, &radix_squared, &m);
    for (int lane = 0; lane < 2; lane++) sg_words_to_bytes(out.data + index[lane] * k, a[lane], words);
  }
  return NULL;
}

sg_error sg_bignum_multiply(sg_buffer products, const sg_operands *items, size_t count) {
  return apply(products, multiply, items, count);
}

sg_error sg_bignum_power(sg_buffer powers, const sg_operands *items, size_t count) {
  return apply(powers, power, items, count);
}
