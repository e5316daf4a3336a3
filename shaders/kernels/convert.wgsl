// Between big-endian bytes and slots, so that the host only copies memory. id.z counts an item's inputs or outputs.

// Indexed by item, then input. Every modulus reads the same inputs.
@group(0) @binding(3) var<storage, read> inputs: array<u32>;
// Indexed by item, then modulus, then output.
@group(0) @binding(4) var<storage, read_write> outputs: array<u32>;

fn swap_bytes(x: u32) -> u32 {
  return (x << 24u) | ((x & 0xff00u) << 8u) | ((x >> 8u) & 0xff00u) | (x >> 24u);
}

// 32 bits of the input that ends at `last`, counted from its least significant end.
fn input_word(last: u32, index: u32) -> u32 {
  if (index >= batch.input_size) {
    return 0u;
  }
  return swap_bytes(inputs[last - index]);
}

@compute @workgroup_size(LANES)
fn unpack(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let lane = lane_of(id, groups);
  if (lane.item >= batch.items) {
    return;
  }
  let last = (lane.item * groups.z + id.z + 1u) * batch.input_size - 1u;
  let x = address(lane, FIRST_SLOT + id.z * batch.input_slots);
  for (var i = 0u; i < batch.input_slots * batch.tiles * TILE_WORDS; i++) {
    let index = i * DIGIT_BITS / 32u;
    let shift = i * DIGIT_BITS % 32u;
    // Two shifts, because one by 32 would be taken as one by 0.
    let high = (input_word(last, index + 1u) << 1u) << (31u - shift);
    write_digit(x, i, (input_word(last, index) >> shift) | high);
  }
}

fn is_below(x: u32, m: u32) -> bool {
  var borrow = 0u;
  for (var i = 0u; i < batch.tiles * TILE_WORDS; i++) {
    borrow = (read_digit(x, i) - read_digit(m, i) - borrow) >> 31u;
  }
  return borrow == 1u;
}

// Writes x mod m, for x < 2m.
@compute @workgroup_size(LANES)
fn pack(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let lane = lane_of(id, groups);
  if (lane.item >= batch.items) {
    return;
  }
  let last = ((lane.item * groups.y + lane.modulus) * groups.z + id.z + 1u) * batch.output_size - 1u;
  let x = address(lane, FIRST_SLOT + id.z);
  let m = address(lane, MODULUS);
  let multiple = u32(!is_below(x, m));
  var borrow = 0u;
  var pending = 0u;
  var written = 0u;
  for (var i = 0u; written < batch.output_size; i++) {
    let difference = read_digit(x, i) - multiple * read_digit(m, i) - borrow;
    borrow = difference >> 31u;
    let digit = difference & DIGIT_MASK;
    let shift = i * DIGIT_BITS % 32u;
    pending |= digit << shift;
    if (shift + DIGIT_BITS >= 32u) {
      outputs[last - written] = swap_bytes(pending);
      written++;
      pending = digit >> (32u - shift);
    }
  }
}
