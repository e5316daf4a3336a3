/* Condensed RSA: Mykletun, Narasimha and Tsudik, NDSS 2004, as the RA paper describes it. The product s of
 * the signatures on m_1 ... m_n has s^e = FDH(m_1) ... FDH(m_n) mod n. */
#include "boundary.h"
#include "schemes/rsa.h"
#include "sigscope_rivals.h"

static sg_error begin(sg_rsa_product *product, sg_rsa_verifier *verifier, sg_bytes public_key, size_t count) {
  SG_REQUIRE(count > 0, "a condensed signature needs at least one message");
  SG_TRY(sg_rsa_open_public(verifier, public_key));
  sg_rsa_product_init(product, verifier);
  return NULL;
}

sg_error sg_condensed_combine(sg_buffer condensed, sg_bytes public_key, const sg_bytes *signatures,
                              size_t count) {
  sg_rsa_verifier verifier;
  sg_rsa_product product;
  sg_words x;
  SG_TRY(begin(&product, &verifier, public_key, count));
  SG_TRY(sg_require_output(condensed, 1, verifier.bytes));
  for (size_t i = 0; i < count; i++) {
    SG_REQUIRE(signatures[i].length == verifier.bytes && sg_rsa_read(x, signatures[i].data, &verifier),
               "a signature must be as long as the modulus, above 0 and below it");
    sg_rsa_product_include(&product, x);
  }
  sg_rsa_product_finish(x, &product);
  sg_words_to_bytes(condensed.data, x, verifier.words);
  return NULL;
}

static sg_check verify(sg_rsa_product *product, sg_bytes condensed, const sg_bytes *messages, size_t count) {
  const sg_rsa_verifier *verifier = product->verifier;
  sg_words s, x;
  if (condensed.length != verifier->bytes) return SG_BAD_LENGTH;
  if (!sg_rsa_read(s, condensed.data, verifier)) return SG_BAD_RANGE;
  for (size_t i = 0; i < count; i++) {
    sg_rsa_hash_message(x, messages[i], verifier);
    sg_rsa_product_include(product, x);
  }
  return sg_rsa_product_is_power(product, s) ? SG_OK : SG_BAD_EQUATION;
}

sg_error sg_condensed_verify(sg_buffer check, sg_bytes public_key, sg_bytes condensed,
                             const sg_bytes *messages, size_t count) {
  sg_rsa_verifier verifier;
  sg_rsa_product product;
  SG_TRY(begin(&product, &verifier, public_key, count));
  SG_TRY(sg_require_output(check, 1, 1));
  sg_rsa_product_expect_power(&product);
  check.data[0] = (uint8_t)verify(&product, condensed, messages, count);
  return NULL;
}
