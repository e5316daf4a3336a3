/* Rapid Authentication: Yavuz, "An Efficient Real-Time Broadcast Authentication Scheme for Command and
 * Control Messages", IEEE TIFS 2014.
 *
 *   token      FDH(00 || salt || r || u16 part[0] || ... || u16 part[epoch_parts - 1]) ^ d
 *   time       FDH(01 || u16 i || u16 part[i]) ^ d       for the other parts
 *   field      FDH(02 || u16 i || value) ^ d
 *   signature  r || s, where s is the product of those mod n
 *
 * Departures: each hash begins with its kind and position; and the slow parts of the time are bound into the
 * token, because with tables for the fast parts alone a signature would be valid again when they wrap around.
 */
#include "boundary.h"
#include "schemes/rsa.h"

enum { TOKEN, TIME, FIELD };

#define MAX_FIELDS 65536

static const char bad_part[] = "a part of the time is outside its range";

static bool part_is_valid(size_t index, uint32_t part) {
  static const uint32_t least[SG_RA_TIME_PARTS] = {1970, 1, 1, 0, 0, 0, 0};
  static const uint32_t most[SG_RA_TIME_PARTS] = {9999, 12, 31, 23, 59, 59, 999};
  return part >= least[index] && part <= most[index];
}

static bool time_is_valid(sg_ra_time time) {
  for (size_t i = 0; i < time.count; i++)
    if (!part_is_valid(i, time.parts[i])) return false;
  return true;
}

static sg_error check_stream(sg_bytes salt, size_t epoch_parts) {
  SG_REQUIRE(salt.length > 0, "the salt must not be empty");
  SG_REQUIRE(epoch_parts < SG_RA_TIME_PARTS, "an epoch has at most 6 parts");
  return NULL;
}

static void start(sg_hasher *input, uint32_t kind) {
  sg_hash_init(input);
  sg_hash_number(input, kind, 1);
}

static void token_input(sg_hasher *input, sg_bytes salt, const uint8_t *r, sg_ra_time epoch) {
  start(input, TOKEN);
  sg_hash_update(input, salt.data, salt.length);
  sg_hash_update(input, r, salt.length);
  for (size_t i = 0; i < epoch.count; i++) sg_hash_number(input, epoch.parts[i], 2);
}

static void time_input(sg_hasher *input, uint32_t index, uint32_t part) {
  start(input, TIME);
  sg_hash_number(input, index, 2);
  sg_hash_number(input, part, 2);
}

static void field_input(sg_hasher *input, uint32_t index, sg_bytes value) {
  start(input, FIELD);
  sg_hash_number(input, index, 2);
  sg_hash_update(input, value.data, value.length);
}

static sg_error open_offline(sg_rsa_signer *signer, sg_bytes private_key, sg_buffer out, size_t count) {
  SG_TRY(sg_rsa_open_private(signer, private_key));
  return sg_require_output(out, count, signer->verifier.bytes);
}

sg_error sg_ra_tokens(sg_buffer tokens, sg_bytes private_key, sg_bytes salt, sg_ra_time epoch,
                      const sg_bytes *nonces, size_t count) {
  sg_rsa_signer signer;
  SG_TRY(open_offline(&signer, private_key, tokens, count));
  SG_TRY(check_stream(salt, epoch.count));
  SG_REQUIRE(time_is_valid(epoch), bad_part);
  for (size_t i = 0; i < count; i++) {
    sg_hasher input;
    SG_REQUIRE(nonces[i].length == salt.length, "a nonce must be as long as the salt");
    token_input(&input, salt, nonces[i].data, epoch);
    SG_TRY(sg_rsa_sign_hashed(tokens.data + i * signer.verifier.bytes, &input, &signer));
  }
  return NULL;
}

sg_error sg_ra_time_entries(sg_buffer entries, sg_bytes private_key, const sg_ra_time_entry *items,
                            size_t count) {
  sg_rsa_signer signer;
  SG_TRY(open_offline(&signer, private_key, entries, count));
  for (size_t i = 0; i < count; i++) {
    sg_hasher input;
    SG_REQUIRE(items[i].index < SG_RA_TIME_PARTS, "a time entry's index must be 0 to 6");
    SG_REQUIRE(part_is_valid(items[i].index, items[i].part), bad_part);
    time_input(&input, items[i].index, items[i].part);
    SG_TRY(sg_rsa_sign_hashed(entries.data + i * signer.verifier.bytes, &input, &signer));
  }
  return NULL;
}

sg_error sg_ra_field_entries(sg_buffer entries, sg_bytes private_key, const sg_ra_field_entry *items,
                             size_t count) {
  sg_rsa_signer signer;
  SG_TRY(open_offline(&signer, private_key, entries, count));
  for (size_t i = 0; i < count; i++) {
    sg_hasher input;
    SG_REQUIRE(items[i].index < MAX_FIELDS, "a field's index must be below 65536");
    field_input(&input, items[i].index, items[i].value);
    SG_TRY(sg_rsa_sign_hashed(entries.data + i * signer.verifier.bytes, &input, &signer));
  }
  return NULL;
}

static sg_error include_factor(sg_rsa_product *product, sg_bytes factor) {
  sg_words x;
  SG_REQUIRE(factor.length == product->verifier->bytes, "a token or entry must be as long as the modulus");
  SG_REQUIRE(sg_rsa_read(x, factor.data, product->verifier),
             "a token or entry must be above 0 and below the modulus");
  sg_rsa_product_include(product, x);
  return NULL;
}

sg_error sg_ra_sign(sg_buffer signatures, sg_bytes public_key, const sg_ra_factors *items, size_t count) {
  sg_rsa_verifier verifier;
  SG_TRY(sg_rsa_open_public(&verifier, public_key));
  for (size_t i = 0; i < count; i++) {
    const sg_ra_factors *item = &items[i];
    uint8_t *out;
    SG_REQUIRE(item->nonce.length > 0, "the nonce must not be empty");
    SG_TRY(sg_take_output(&out, &signatures, item->nonce.length + verifier.bytes));

    sg_rsa_product product;
    sg_words s;
    sg_rsa_product_init(&product, &verifier);
    SG_TRY(include_factor(&product, item->token));
    for (size_t j = 0; j < item->entry_count; j++) SG_TRY(include_factor(&product, item->entries[j]));
    sg_rsa_product_finish(s, &product);
    sg_copy(out, item->nonce.data, item->nonce.length);
    sg_words_to_bytes(out + item->nonce.length, s, verifier.words);
  }
  return sg_require_used_up(signatures);
}

/* The hashes of table entries depend on no key and recur from message to message, so the latest are kept.
 * They lie in rows of 257 places, which wrap around: 10 rows for the time, and then one for each one-byte
 * field. */
#define KEPT_HASHES 4096
#define ROW_PLACES 257
#define TIME_ROWS 10

/* A row's values are below 2^16, and the row and the value together determine the input. */
static void include_entry(sg_rsa_product *product, const sg_hasher *input, uint32_t row, uint32_t value) {
  static struct {
    uint64_t name;
    sg_words x;
  } kept[KEPT_HASHES];
  const size_t place = (ROW_PLACES * row + value) % KEPT_HASHES;
  const uint64_t name = (uint64_t)row << 32 | value << 16 | product->verifier->words;
  if (kept[place].name != name) sg_rsa_fdh_words(kept[place].x, input, product->verifier);
  kept[place].name = name;
  sg_rsa_product_include(product, kept[place].x);
}

static void include_hash(sg_rsa_product *product, const sg_hasher *input) {
  sg_words x;
  sg_rsa_fdh_words(x, input, product->verifier);
  sg_rsa_product_include(product, x);
}

static sg_check verify(const sg_ra_signed *item, sg_bytes salt, uint32_t epoch_parts,
                       const sg_rsa_verifier *verifier) {
  sg_words s;
  if (item->signature.length != salt.length + verifier->bytes) return SG_BAD_LENGTH;
  if (!sg_rsa_read(s, item->signature.data + salt.length, verifier)) return SG_BAD_RANGE;
  if (!time_is_valid(item->time)) return SG_BAD_RANGE;

  sg_rsa_product product;
  sg_hasher input;
  sg_rsa_product_init(&product, verifier);
  sg_rsa_product_expect_power(&product);
  token_input(&input, salt, item->signature.data, (sg_ra_time){item->time.parts, epoch_parts});
  include_hash(&product, &input);
  for (uint32_t i = epoch_parts; i < SG_RA_TIME_PARTS; i++) {
    time_input(&input, i, item->time.parts[i]);
    include_entry(&product, &input, i, item->time.parts[i]);
  }
  for (uint32_t i = 0; i < item->field_count; i++) {
    const sg_bytes field = item->fields[i];
    field_input(&input, i, field);
    if (field.length <= 1)
      include_entry(&product, &input, TIME_ROWS + i, field.length == 1 ? field.data[0] : 256);
    else
      include_hash(&product, &input);
  }
  return sg_rsa_product_is_power(&product, s) ? SG_OK : SG_BAD_EQUATION;
}

sg_error sg_ra_verify(sg_buffer checks, sg_bytes public_key, sg_bytes salt, uint32_t epoch_parts,
                      const sg_ra_signed *items, size_t count) {
  sg_rsa_verifier verifier;
  SG_TRY(sg_rsa_open_public(&verifier, public_key));
  SG_TRY(check_stream(salt, epoch_parts));
  SG_TRY(sg_require_output(checks, count, 1));
  for (size_t i = 0; i < count; i++) {
    SG_REQUIRE(items[i].time.count == SG_RA_TIME_PARTS, "a time must have 7 parts");
    SG_REQUIRE(items[i].field_count <= MAX_FIELDS, "a message has at most 65536 fields");
    checks.data[i] = (uint8_t)verify(&items[i], salt, epoch_parts, &verifier);
  }
  return NULL;
}
