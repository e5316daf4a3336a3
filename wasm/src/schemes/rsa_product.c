/* Products of plain numbers mod n. Converting each factor to Montgomery form would double the work, so every
 * multiplication is left to divide by R, and stored powers of R repay that at the end. */
#include "schemes/rsa.h"

/* The factors of the last two multiplications in sg_rsa_product_is_power. Riders come after them. */
#define LAST_FACTORS 3

void sg_rsa_product_init(sg_rsa_product *product, const sg_rsa_verifier *verifier) {
  product->verifier = verifier;
  product->dealt = product->seats = product->riders = 0;
}

void sg_rsa_product_expect_power(sg_rsa_product *product) {
  product->seats = product->verifier->key.e == 3 ? 0 : SG_HALF_POWER_SQUARINGS;
}

void sg_rsa_product_include(sg_rsa_product *product, const uint32_t *factor) {
  const sg_moduli *m = &product->verifier->n;
  if (product->dealt == LAST_FACTORS && product->riders < product->seats) {
    sg_words_copy(product->rider[product->riders++], factor, m->words);
  } else if (++product->dealt % 2 == 1) {
    sg_words_copy(product->waiting, factor, m->words);
  } else if (product->dealt == 2) {
    sg_pair_load(&product->lanes, product->waiting, factor, m);
  } else {
    sg_pair next;
    sg_pair_load(&next, product->waiting, factor, m);
    sg_pair_mul(&product->lanes, &product->lanes, &next, m);
  }
}

/* Makes the whole come to the product divided by R^unpaid, with `least` factors dealt, or an even number
 * more. Including R^(j+1) repays j divisions, net of its own; including 1 adds one. */
static void repay(sg_rsa_product *product, size_t unpaid, size_t least) {
  for (;; sg_rsa_product_include(product, sg_one)) {
    const size_t factors = product->dealt + product->riders, seated = least + product->seats;
    if (factors <= unpaid) continue;
    size_t debt = factors - 1 - unpaid;
    const size_t total = factors + (debt + SG_RADIX_POWERS - 1) / SG_RADIX_POWERS;
    if (total < least || (total > seated && (total - seated) % 2 == 1)) continue;
    for (size_t j; debt > 0; debt -= j) {
      j = debt < SG_RADIX_POWERS ? debt : SG_RADIX_POWERS;
      sg_rsa_product_include(product, product->verifier->key.radix_power[j - 1]);
    }
    return;
  }
}

void sg_rsa_product_finish(uint32_t *out, sg_rsa_product *product) {
  const sg_moduli *m = &product->verifier->n;
  sg_pair swapped;
  repay(product, 0, 2);
  sg_pair_join(&swapped, &product->lanes, 1, &product->lanes, 0, m);
  sg_pair_mul(&swapped, &swapped, &product->lanes, m);
  sg_pair_store(out, out, &swapped, m);
}

/* Turns (a, s) into (a times the riders, the Montgomery form of s^32768). */
static void raise_half(sg_pair *x, const sg_rsa_product *product) {
  const sg_moduli *m = &product->verifier->n;
  const uint32_t *radix_squared = product->verifier->key.radix_power[0];
  sg_pair h;
  sg_pair_load(&h, radix_squared, radix_squared, m);
  sg_pair_mul(&h, &h, x, m);
  for (size_t i = product->riders; i < SG_HALF_POWER_SQUARINGS; i++) sg_pair_sqr(&h, &h, m);
  sg_pair_join(x, x, 0, &h, 1, m);
  for (size_t i = 0; i < product->riders; i++) {
    sg_pair_load(&h, product->rider[i], product->rider[i], m);
    sg_pair_join(&h, &h, 0, x, 1, m);
    sg_pair_mul(x, x, &h, m);
  }
}

/* The sides take a lane each, and end in two multiplications: the product's two halves and its waiting
 * factor, and h h s, where h = s^((e-1)/2). */
bool sg_rsa_product_is_power(sg_rsa_product *product, const uint32_t *s) {
  const sg_moduli *m = &product->verifier->n;
  const bool cube = product->verifier->key.e == 3;
  sg_pair last, x, y;
  /* A cube's h is s as it stands, so s s s comes out divided by R^2. */
  repay(product, cube ? 2 : 0, LAST_FACTORS);
  sg_pair_load(&last, product->waiting, s, m);
  sg_pair_join(&x, &product->lanes, 0, &last, 1, m);
  if (!cube) raise_half(&x, product);
  sg_pair_join(&y, &product->lanes, 1, &x, 1, m);
  sg_pair_mul(&x, &x, &y, m);
  sg_pair_mul(&x, &x, &last, m);

  sg_words sides[2];
  sg_pair_store(sides[0], sides[1], &x, m);
  return sg_words_equal(sides[0], sides[1], m->words);
}
