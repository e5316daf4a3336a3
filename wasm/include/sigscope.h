/* Sigscope's cryptographic core. It serves a lab: keys come from seeds, and secrets are not wiped.
 *
 * - Outputs come first. Every buffer carries its length, which is checked, and an output must have exactly
 *   the stated length. A batch's results are joined in order. Outputs must not overlap inputs.
 * - A bad signature is an ordinary result: one sg_check byte per item.
 * - Misuse returns an sg_error; the outputs are then unspecified.
 * - Numbers are big-endian. A modulus has exactly 8k bits, and numbers modulo it have k bytes. Seeds have 32.
 * - A prepared key is plain bytes that may be copied anywhere, but only the same build can read them.
 * - Nothing is allocated. A call needs up to 256 KiB of stack. The P-256 calls and sg_ra_verify fill static
 *   tables, and so are not thread-safe.
 */
#ifndef SIGSCOPE_H
#define SIGSCOPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks what the WebAssembly module exports. */
#define SG_API __attribute__((warn_unused_result))

#define SG_SEED_BYTES 32
#define SG_DIGEST_BYTES 32

typedef struct {
  const uint8_t *data;
  size_t length;
} sg_bytes;

typedef struct {
  uint8_t *data;
  size_t length;
} sg_buffer;

typedef struct {
  sg_bytes message, signature;
} sg_signed;

/* A token that signs twice gives away the key. */
typedef struct {
  sg_bytes token, message;
} sg_token_request;

typedef enum {
  SG_OK,
  SG_BAD_LENGTH,
  SG_BAD_RANGE,
  SG_BAD_EQUATION,
  SG_BAD_ROOT,
  SG_BAD_PADDING,
  SG_BAD_TOP_BIT,
  SG_EMPTY_PATH,
  SG_BAD_MAC
} sg_check;

/* NULL on success; otherwise a static string that gives the cause. */
typedef const char *sg_error;

/* True of the one error that is not misuse: a private operation failed its check, and was withheld. */
SG_API bool sg_is_fault(sg_error error);

/* Hashing. Every digest and tag has 32 bytes. */

#define SG_MAX_CHAIN_STEPS (1u << 20)

typedef struct {
  sg_bytes key, message;
} sg_keyed;

typedef struct {
  sg_bytes key, message, tag;
} sg_tagged;

SG_API sg_error sg_sha256(sg_buffer digest, sg_bytes data);
SG_API sg_error sg_sha256_batch(sg_buffer digests, sg_bytes data, size_t item_bytes);
/* H(start), H(H(start)), ... */
SG_API sg_error sg_sha256_chain(sg_buffer digests, sg_bytes start, size_t steps);
/* Takes value i `steps[i]` steps along its chain: value = H(salt || value), cut to the value's size. The
 * last of the joined salts is used first; with `salt_bytes` 0 there are none. */
SG_API sg_error sg_sha256_walk(sg_buffer ends, sg_bytes values, const uint32_t *steps, size_t count,
                               sg_bytes salts, size_t salt_bytes);
SG_API sg_error sg_hmac(sg_buffer tags, const sg_keyed *items, size_t count);
SG_API sg_error sg_hmac_verify(sg_buffer checks, const sg_tagged *items, size_t count);

/* Modular arithmetic. n is odd, with its top bit set and 32 to 512 bytes, a multiple of 4. Within a batch all
 * numbers have the same length; a and b need not be below n. */

typedef struct {
  sg_bytes a, b, n;
} sg_operands;

SG_API sg_error sg_bignum_multiply(sg_buffer products, const sg_operands *items, size_t count);
SG_API sg_error sg_bignum_power(sg_buffer powers, const sg_operands *items, size_t count);

/* RSA-FDH. Moduli have 512, 704, 1024, 1536, 2048, 2240, 3072 or 4096 bits, and e is 3 or 65537. */

SG_API size_t sg_rsa_public_key_bytes(void);
SG_API size_t sg_rsa_private_key_bytes(void);
/* p and q get bits / 16 bytes each. */
SG_API sg_error sg_rsa_find_primes(sg_buffer p, sg_buffer q, sg_bytes seed, uint32_t bits, uint32_t e);
SG_API sg_error sg_rsa_public_key(sg_buffer key, sg_bytes n, uint32_t e);
SG_API sg_error sg_rsa_private_key(sg_buffer key, sg_buffer n, sg_bytes p, sg_bytes q, uint32_t e);
/* x^d for each x below n. Like every private operation, it is checked with e before it is released. */
SG_API sg_error sg_rsa_private_op(sg_buffer results, sg_bytes private_key, const sg_bytes *values,
                                  size_t count);
SG_API sg_error sg_rsa_sign(sg_buffer signatures, sg_bytes private_key, const sg_bytes *messages,
                            size_t count);
SG_API sg_error sg_rsa_verify(sg_buffer checks, sg_bytes public_key, const sg_signed *items, size_t count);

/* Rapid Authentication. Tokens and entries have k bytes; a signature is the nonce and k bytes. */

#define SG_RA_TIME_PARTS 7

/* UTC: year (1970 to 9999), month, day, hour, minute, second, millisecond; or the first few of them. */
typedef struct {
  const uint32_t *parts;
  size_t count;
} sg_ra_time;

typedef struct {
  uint32_t index, part;
} sg_ra_time_entry;

typedef struct {
  uint32_t index;
  sg_bytes value;
} sg_ra_field_entry;

typedef struct {
  sg_bytes nonce, token;
  const sg_bytes *entries;
  size_t entry_count;
} sg_ra_factors;

typedef struct {
  sg_ra_time time;
  const sg_bytes *fields;
  size_t field_count;
  sg_bytes signature;
} sg_ra_signed;

/* The epoch has 0 to 6 parts. Each nonce is as long as the salt, which is not empty. */
SG_API sg_error sg_ra_tokens(sg_buffer tokens, sg_bytes private_key, sg_bytes salt, sg_ra_time epoch,
                             const sg_bytes *nonces, size_t count);
SG_API sg_error sg_ra_time_entries(sg_buffer entries, sg_bytes private_key, const sg_ra_time_entry *items,
                                   size_t count);
SG_API sg_error sg_ra_field_entries(sg_buffer entries, sg_bytes private_key, const sg_ra_field_entry *items,
                                    size_t count);
SG_API sg_error sg_ra_sign(sg_buffer signatures, sg_bytes public_key, const sg_ra_factors *items,
                           size_t count);
/* A time comes off the wire, so a part outside its range is SG_BAD_RANGE and not misuse. */
SG_API sg_error sg_ra_verify(sg_buffer checks, sg_bytes public_key, sg_bytes salt, uint32_t epoch_parts,
                             const sg_ra_signed *items, size_t count);

/* LoMoS. Heights run from 2 to 18. The caller sees to it that no leaf reveals two nonces. */

/* Most significant bit first, zero-padded to a whole byte. */
typedef struct {
  sg_bytes bytes;
  uint32_t length;
} sg_bits;

typedef struct {
  uint32_t offset;
  sg_bits message;
} sg_lomos_placed;

typedef struct {
  sg_bits message;
  sg_bytes proof;
} sg_lomos_proved;

/* Both sizes are 0 for arguments that sg_lomos_tree or sg_lomos_prove would refuse. */
SG_API size_t sg_lomos_tree_bytes(uint32_t height);
SG_API size_t sg_lomos_proof_bytes(uint32_t height, uint32_t offset, uint32_t message_bits);
SG_API sg_error sg_lomos_tree(sg_buffer tree, sg_buffer root, sg_bytes seed, uint32_t height);
SG_API sg_error sg_lomos_prove(sg_buffer proofs, sg_bytes tree, uint32_t height, const sg_lomos_placed *items,
                               size_t count);
/* An empty message is SG_BAD_LENGTH. */
SG_API sg_error sg_lomos_verify(sg_buffer checks, sg_bytes root, uint32_t height,
                                const sg_lomos_proved *items, size_t count);

/* Sequential aggregates with lazy verification. All moduli on a path have the same size. */

typedef struct {
  sg_bytes aggregate; /* empty for the first signer */
  uint32_t signers;   /* how many it already holds */
  sg_bytes message;
  sg_bytes prf_seed, r; /* one is empty: a seed derives r, or r is given as 16 bytes */
} sg_aggregate_extension;

typedef struct {
  sg_bytes public_key, message;
} sg_aggregate_hop;

typedef struct {
  const sg_aggregate_hop *hops;
  size_t hop_count;
  sg_bytes signature;
} sg_aggregate_path;

/* 0 unless there are 1 to 65535 signers. */
SG_API size_t sg_aggregate_bytes(size_t modulus_bytes, size_t signers);
SG_API sg_error sg_aggregate_extend(sg_buffer aggregates, sg_bytes private_key,
                                    const sg_aggregate_extension *items, size_t count);
SG_API sg_error sg_aggregate_verify(sg_buffer checks, const sg_aggregate_path *items, size_t count);

/* ECDSA over P-256 with SHA-256. A point is 04 || x || y, a token k^-1 || r, a signature r || s. */

#define SG_P256_SCALAR_BYTES 32
#define SG_P256_POINT_BYTES 65
#define SG_P256_TOKEN_BYTES 64
#define SG_P256_SIGNATURE_BYTES 64

SG_API size_t sg_p256_public_key_bytes(void);
SG_API sg_error sg_p256_generate(sg_buffer d, sg_buffer point, sg_bytes seed);
SG_API sg_error sg_p256_public_key(sg_buffer key, sg_bytes point);
SG_API sg_error sg_p256_tokens(sg_buffer tokens, const sg_bytes *seeds, size_t count);
SG_API sg_error sg_p256_sign(sg_buffer signatures, sg_bytes d, const sg_token_request *items, size_t count);
/* Accepts a high s. */
SG_API sg_error sg_p256_verify(sg_buffer checks, sg_bytes public_key, const sg_signed *items, size_t count);

#endif
