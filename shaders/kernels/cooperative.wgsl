// Runs the same programs as machine.wgsl on the same memory, with one thread for each tile of a number. A number's
// threads are neighbours in one workgroup. Each touches only its own tile of `numbers`, so that needs no barrier.
//
// A product is made row by row. Each row adds a[i] · b + q · m to the thread's 20 columns and moves them down one limb.
// The threads need two things from each other, and one exchange gives both: the number's lowest column, which decides
// q, and the lowest column of the tile above, whose low limb moves in at the top.
//
// Column bound. A column starts below 2^13, takes two products in each of 20 rows, and then a carry below 2^19:
//
//     2^13 + 40 · (2^13 − 1)^2 + 2^19 < 2^32.

var<workgroup> tiles_of_a: array<Tile, LANES>;
// Exchanges use the two halves in turn, so that each needs only one barrier.
var<workgroup> exchanged: array<array<u32, LANES>, 2>;

struct Thread {
  // The place in the workgroup of this thread, and of the one with its number's lowest tile.
  index: u32,
  lowest: u32,
  tile: u32,
}

// t = (a · b + q · m) / R, with its carries still in the columns. `m_above` is the lowest limb of m's next tile.
fn multiply_rows(thread: Thread, a: Tile, b: Tile, m: Tile, m_above: u32, inverse: u32) -> Tile {
  tiles_of_a[thread.index] = a;
  workgroupBarrier();
  let mask_above = select(LIMB_MASK, 0u, thread.tile == batch.tiles - 1u);
  var t: Tile;
  var tile = 0u;
  loop {
    let limbs = tiles_of_a[(thread.lowest + tile) % LANES];
    for (var row = 0u; row < 20u; row++) { // unroll
      // The mask changes nothing, but lets a compiler use its 24-bit multiplier.
      let limb = limbs[row] & LIMB_MASK;
      let low = t[0] + limb * b[0];
      exchanged[row % 2u][thread.index] = low;
      workgroupBarrier();
      let q = ((exchanged[row % 2u][thread.lowest] & LIMB_MASK) * inverse) & LIMB_MASK;
      let above = exchanged[row % 2u][(thread.index + 1u) % LANES];
      for (var c = 0u; c < 19u; c++) { // unroll
        t[c] = t[c + 1u] + limb * b[c + 1u] + q * m[c + 1u];
      }
      t[0] += (low + q * m[0]) >> LIMB_BITS;
      t[19] = (above + q * m_above) & mask_above;
    }
    continuing {
      tile++;
      break if tile == batch.tiles;
    }
  }
  return t;
}

// Leaves one limb in each column. A carry crosses one tile in each round, and may have to cross them all.
fn propagate_carries(thread: Thread, t: ptr<function, Tile>) {
  var carry = 0u;
  for (var round = 0u; round < batch.tiles; round++) {
    for (var c = 0u; c < 20u; c++) { // unroll
      carry += (*t)[c];
      (*t)[c] = carry & LIMB_MASK;
      carry >>= LIMB_BITS;
    }
    exchanged[round % 2u][thread.index] = carry;
    workgroupBarrier();
    carry = select(exchanged[round % 2u][(thread.index + LANES - 1u) % LANES], 0u, thread.tile == 0u);
  }
}

// `tiles` is even, so every run of exchanges ends on the second half.
@compute @workgroup_size(LANES)
fn run_cooperative(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let thread = Thread(index, index - index % batch.tiles, index % batch.tiles);
  let items_per_group = LANES / batch.tiles;
  let item = group.x * items_per_group + index / batch.tiles;
  // A thread without an item must still reach every barrier.
  let has_item = item < batch.items && index / batch.tiles < items_per_group;
  let lane = lane_of(vec3u(item, group.y, 0u), vec3u((batch.items + LANES - 1u) / LANES));
  let m = load_tile(address(lane, MODULUS), thread.tile, 0u);
  let m_above = read_digit(address(lane, MODULUS), (thread.tile + 1u) % batch.tiles * TILE_WORDS) & LIMB_MASK;

  for (var i = batch.first_step; i < batch.end_step; i++) {
    let step = programs[group.y * batch.program_length + i];
    let a = load_tile(select(0u, address(lane, step.a), has_item), thread.tile, 0u);
    let b = load_tile(select(0u, address(lane, step.b), has_item), thread.tile, 0u);
    var t: Tile;
    if (step.operation == ADD) {
      for (var c = 0u; c < 20u; c++) { // unroll
        t[c] = a[c] + b[c];
      }
    } else {
      t = multiply_rows(thread, a, b, m, m_above, batch.inverse[group.y] & LIMB_MASK);
    }
    propagate_carries(thread, &t);
    if (has_item) {
      let at = address(lane, step.out) + thread.tile * TILE_STRIDE;
      for (var w = 0u; w < 10u; w++) { // unroll
        numbers[at + w * LANES] = t[2u * w] | (t[2u * w + 1u] << 16u);
      }
    }
  }
}
