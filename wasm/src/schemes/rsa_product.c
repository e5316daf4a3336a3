/* Products of plain numbers mod n. Converting each factor to Montgomery form would double the work, so every
 * multiplication is left to divide by R, and a few stored powers of R repay that at the end. */
#include "schemes/rsa.h"

void sg_rsa_product_init(sg_rsa_product *product, const sg_rsa_verifier *verifier) {
  product->verifier = verifier;
  product->factors = 0;
}

void sg_rsa_product_include(sg_rsa_product *product, const uint32_t *factor) {
  const sg_moduli *m = &product->verifier->n;
  product->factors++;
  if (product->factors % 2 == 1) {
    memcpy(product->waiting, factor, 4 * m->words);
  } else if (product->factors == 2) {
    sg_pair_load(&product->lanes, product->waiting, factor, m);
  } else {
    sg_pair next;
    sg_pair_load(&next, product->waiting, factor, m);
    sg_pair_mul(&product->lanes, &product->lanes, &next, m);
  }
}

/* Including the Montgomery form of R^(2^j) repays 2^j divisions, net of its own. Returns how many such
 * factors repay `debt`, and includes them if there is a product. */
static size_t repay(sg_rsa_product *product, size_t debt) {
  size_t used = 0;
  for (int j = SG_RADIX_POWERS - 1; j >= 0; j--) {
    for (; debt >> j > 0; debt -= (size_t)1 << j, used++)
      if (product) sg_rsa_product_include(product, product->verifier->key.radix_power[j]);
  }
  return used;
}

void sg_rsa_product_finish(uint32_t *out, sg_rsa_product *product) {
  const sg_moduli *m = &product->verifier->n;
  /* Pad with ones until the lanes will end level, each having multiplied at least once. */
  for (;;) {
    size_t total = product->factors + repay(NULL, product->factors - 1);
    if (total % 2 == 0 && total >= 4) break;
    sg_rsa_product_include(product, sg_one);
  }
  repay(product, product->factors - 1);

  sg_words left, right;
  sg_pair swapped;
  sg_pair_store(left, right, &product->lanes, m);
  sg_pair_load(&swapped, right, left, m);
  sg_pair_mul(&swapped, &swapped, &product->lanes, m);
  sg_pair_store(out, out, &swapped, m);
}
