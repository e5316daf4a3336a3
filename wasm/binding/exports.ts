/** An address in the module's memory. A struct that C takes by value is also passed by its address. */
export type Address = number;

/** The address of an sg_error's text, or 0 on success. */
export type Status = number;

type Batch<Before extends unknown[]> = (...args: [...Before, items: Address, count: number]) => Status;

/** The module's exports. The headers in include/ are their contract. */
export interface Exports {
  memory: { buffer: ArrayBuffer; grow(pages: number): number };
  _initialize(): void;
  malloc(length: number): Address;
  free(address: Address): void;

  sg_is_fault(error: Status): number;

  sg_sha256(digest: Address, data: Address): Status;
  sg_sha256_batch(digests: Address, data: Address, itemBytes: number): Status;
  sg_sha256_chain(digests: Address, start: Address, steps: number): Status;
  sg_sha256_walk(
    ends: Address,
    values: Address,
    steps: Address,
    count: number,
    salts: Address,
    saltBytes: number,
  ): Status;
  sg_hmac: Batch<[tags: Address]>;
  sg_hmac_verify: Batch<[checks: Address]>;

  sg_bignum_multiply: Batch<[products: Address]>;
  sg_bignum_power: Batch<[powers: Address]>;

  sg_rsa_public_key_bytes(): number;
  sg_rsa_private_key_bytes(): number;
  sg_rsa_find_primes(p: Address, q: Address, seed: Address, bits: number, e: number): Status;
  sg_rsa_public_key(key: Address, n: Address, e: number): Status;
  sg_rsa_private_key(key: Address, n: Address, p: Address, q: Address, e: number): Status;
  sg_rsa_private_op: Batch<[results: Address, key: Address]>;
  sg_rsa_sign: Batch<[signatures: Address, key: Address]>;
  sg_rsa_verify: Batch<[checks: Address, key: Address]>;

  sg_ra_tokens: Batch<[tokens: Address, key: Address, salt: Address, epoch: Address]>;
  sg_ra_time_entries: Batch<[entries: Address, key: Address]>;
  sg_ra_field_entries: Batch<[entries: Address, key: Address]>;
  sg_ra_sign: Batch<[signatures: Address, key: Address]>;
  sg_ra_verify: Batch<[checks: Address, key: Address, salt: Address, epochParts: number]>;

  sg_lomos_tree_bytes(height: number): number;
  sg_lomos_proof_bytes(height: number, offset: number, messageBits: number): number;
  sg_lomos_tree(tree: Address, root: Address, seed: Address, height: number): Status;
  sg_lomos_prove: Batch<[proofs: Address, tree: Address, height: number]>;
  sg_lomos_verify: Batch<[checks: Address, root: Address, height: number]>;

  sg_aggregate_bytes(modulusBytes: number, signers: number): number;
  sg_aggregate_extend: Batch<[aggregates: Address, key: Address]>;
  sg_aggregate_verify: Batch<[checks: Address]>;

  sg_p256_public_key_bytes(): number;
  sg_p256_generate: (d: Address, point: Address, seed: Address) => Status;
  sg_p256_public_key: (key: Address, point: Address) => Status;
  sg_p256_tokens: Batch<[tokens: Address]>;
  sg_p256_sign: Batch<[signatures: Address, d: Address]>;
  sg_p256_verify: Batch<[checks: Address, key: Address]>;

  sg_sequential_bytes(design: number, modulusBytes: number, signers: number): number;
  sg_sequential_extend(out: Address, design: number, key: Address, before: Address, message: Address): Status;
  sg_sequential_verify: Batch<[checks: Address, design: number]>;

  sg_condensed_combine: Batch<[condensed: Address, key: Address]>;
  sg_condensed_verify: Batch<[check: Address, key: Address, condensed: Address]>;

  sg_switch_table_bytes(modulusBytes: number): number;
  sg_switch_table(table: Address, key: Address): Status;
  sg_switch_trapdoor(trapdoor: Address, key: Address): Status;
  sg_switch_tokens: Batch<[tokens: Address, key: Address]>;
  sg_switch_sign: Batch<[signatures: Address, trapdoor: Address]>;
  sg_switch_verify: Batch<[checks: Address, key: Address, table: Address]>;

  sg_dsa_scalar_bytes(group: number): number;
  sg_dsa_element_bytes(group: number): number;
  sg_dsa_public_key_bytes(group: number): number;
  sg_dsa_generate(d: Address, element: Address, group: number, seed: Address): Status;
  sg_dsa_public_key(key: Address, group: number, element: Address): Status;
  sg_dsa_tokens: Batch<[tokens: Address, group: number]>;
  sg_dsa_sign: Batch<[signatures: Address, group: number, d: Address]>;
  sg_dsa_verify: Batch<[checks: Address, group: number, key: Address]>;
}
