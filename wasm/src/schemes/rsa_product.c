/* Products of plain numbers mod n. Converting each factor to Montgomery form would double the work, so every
 * multiplication is left to divide by R, and stored powers of R repay that at the end. */
#include "schemes/rsa.h"

void sg_rsa_product_init(sg_rsa_product *product, const sg_rsa_verifier *verifier) {
  product->verifier = verifier;
  product->factors = 0;
}

void sg_rsa_product_include(sg_rsa_product *product, const uint32_t *factor) {
  const sg_moduli *m = &product->verifier->n;
  product->factors++;
  if (product->factors % 2 == 1) {
    sg_words_copy(product->waiting, factor, m->words);
  } else if (product->factors == 2) {
    sg_pair_load(&product->lanes, product->waiting, factor, m);
  } else {
    sg_pair next;
    sg_pair_load(&next, product->waiting, factor, m);
    sg_pair_mul(&product->lanes, &product->lanes, &next, m);
  }
}

/* Makes the whole come to the product divided by R^unpaid, from a number of factors that has the parity of
 * `least` and is no smaller. Including R^(j+1) repays j divisions, net of its own; including 1 adds one. */
static void repay(sg_rsa_product *product, size_t unpaid, size_t least) {
  for (;; sg_rsa_product_include(product, sg_one)) {
    if (product->factors <= unpaid) continue;
    size_t debt = product->factors - 1 - unpaid;
    size_t total = product->factors + (debt + SG_RADIX_POWERS - 1) / SG_RADIX_POWERS;
    if (total < least || total % 2 != least % 2) continue;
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

/* Both sides end in two multiplications, so they take a lane each: the product's two halves and its last
 * factor in lane 0, and h h s, with h = s^((e-1)/2), in lane 1. */
bool sg_rsa_product_is_power(sg_rsa_product *product, const uint32_t *s) {
  const sg_rsa_public *key = &product->verifier->key;
  const sg_moduli *m = &product->verifier->n;
  sg_pair last, h, left, right;
  /* For e = 3, h is s as it stands, and s s s comes out divided by R^2. Otherwise h is in Montgomery form. */
  repay(product, key->e == 3 ? 2 : 0, 3);
  sg_pair_load(&last, product->waiting, s, m);
  const sg_pair *half = &last;
  if (key->e != 3) {
    sg_pair_load(&h, key->radix_power[0], key->radix_power[0], m);
    sg_pair_mul(&h, &h, &last, m);
    for (uint32_t reached = 1; reached < key->e / 2; reached *= 2) sg_pair_sqr(&h, &h, m);
    half = &h;
  }
  sg_pair_join(&left, &product->lanes, 0, half, 1, m);
  sg_pair_join(&right, &product->lanes, 1, half, 1, m);
  sg_pair_mul(&left, &left, &right, m);
  sg_pair_mul(&left, &left, &last, m);

  sg_words sides[2];
  sg_pair_store(sides[0], sides[1], &left, m);
  return sg_words_equal(sides[0], sides[1], m->words);
}
