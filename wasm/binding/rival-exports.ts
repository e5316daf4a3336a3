import type { Address, Status } from './exports.ts';

type Batch<Before extends unknown[]> = (...args: [...Before, items: Address, count: number]) => Status;

/** The exports of include/sigscope_rivals.h. */
export interface RivalExports {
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
