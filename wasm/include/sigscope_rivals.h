/* The number-theoretic rivals. The rules of sigscope.h hold here too, and RSA keys are its prepared keys.
 *
 * Apart from the RSA private operation, none of this takes constant time. The DSA calls fill a table for each
 * group on first use and so are not thread-safe.
 */
#ifndef SIGSCOPE_RIVALS_H
#define SIGSCOPE_RIVALS_H

#include "sigscope.h"

/* Sequential aggregates that must be verified before they are extended. All moduli on a path have the same
 * size. */

#define SG_SEQUENTIAL_MAX_SIGNERS 1024

/* SG_LMRS_LONG ignores each key's e, and uses the least prime above 2^(8k). */
typedef enum { SG_NEVEN, SG_LMRS, SG_LMRS_LONG } sg_sequential_design;

/* 0 for no signers, or too many. */
SG_API size_t sg_sequential_bytes(uint32_t design, size_t modulus_bytes, size_t signers);
/* `before` has no hops and an empty signature for the first signer. Only its form is checked: the caller must
 * have verified it, or the result may be a signature on a message of someone else's choosing. */
SG_API sg_error sg_sequential_extend(sg_buffer aggregate, uint32_t design, sg_bytes private_key,
                                     sg_aggregate_path before, sg_bytes message);
SG_API sg_error sg_sequential_verify(sg_buffer checks, uint32_t design, const sg_aggregate_path *items,
                                     size_t count);

/* Condensed RSA: the product of one signer's RSA-FDH signatures, of which there is at least one. */

SG_API sg_error sg_condensed_combine(sg_buffer condensed, sg_bytes public_key, const sg_bytes *signatures,
                                     size_t count);
SG_API sg_error sg_condensed_verify(sg_buffer check, sg_bytes public_key, sg_bytes condensed,
                                    const sg_bytes *messages, size_t count);

/* Hash-sign-switch over RSA. The trapdoor has k bytes; a token and a signature have 2k. */

/* Of the table of powers that a verifier prepares from the public key. */
SG_API size_t sg_switch_table_bytes(size_t modulus_bytes);
SG_API sg_error sg_switch_table(sg_buffer table, sg_bytes public_key);
SG_API sg_error sg_switch_trapdoor(sg_buffer trapdoor, sg_bytes private_key);
SG_API sg_error sg_switch_tokens(sg_buffer tokens, sg_bytes private_key, const sg_bytes *seeds, size_t count);
SG_API sg_error sg_switch_sign(sg_buffer signatures, sg_bytes trapdoor, const sg_token_request *items,
                               size_t count);
SG_API sg_error sg_switch_verify(sg_buffer checks, sg_bytes public_key, sg_bytes table,
                                 const sg_signed *items, size_t count);

/* DSA and ECDSA with SHA-256. An element is 04 || x || y on a curve, and a plain number otherwise. A token is
 * k^-1 || r and a signature r || s: two scalars each. */

typedef enum {
  SG_SECP160R1,
  SG_SECT113R1,
  SG_SECT131R1,
  SG_SECT163R2,
  SG_SECT163K1,
  SG_SECT193R1,
  SG_SECT233R1,
  SG_DSA_3072,
  SG_GROUPS
} sg_group_id;

/* All three are 0 for an unknown group. */
SG_API size_t sg_dsa_scalar_bytes(uint32_t group);
SG_API size_t sg_dsa_element_bytes(uint32_t group);
SG_API size_t sg_dsa_public_key_bytes(uint32_t group);
SG_API sg_error sg_dsa_generate(sg_buffer d, sg_buffer element, uint32_t group, sg_bytes seed);
/* The element must have the generator's order. */
SG_API sg_error sg_dsa_public_key(sg_buffer key, uint32_t group, sg_bytes element);
SG_API sg_error sg_dsa_tokens(sg_buffer tokens, uint32_t group, const sg_bytes *seeds, size_t count);
SG_API sg_error sg_dsa_sign(sg_buffer signatures, uint32_t group, sg_bytes d, const sg_token_request *items,
                            size_t count);
/* Accepts a high s. */
SG_API sg_error sg_dsa_verify(sg_buffer checks, uint32_t group, sg_bytes public_key, const sg_signed *items,
                              size_t count);

#endif
