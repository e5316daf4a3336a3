// CMMA: Tefek, Esiner, Mashima, Chen and Hu, "Caching-based Multicast Message Authentication in Time-critical
// Industrial Control Systems", INFOCOM 2022. This was written without the paper at hand, so it may differ from it.
//
// After each message the sender builds a Huffman tree over the likely next ones, with leaf = H(nonce ‖ message). It
// sends the root under a TESLA key, and then discloses the key. A message that it foresaw carries its nonce and its
// siblings, and any other carries a signature. A root serves one message, and lasts until the next root replaces it.
//
//     proof      01 ‖ u32 tree ‖ nonce ‖ siblings         root  u32 interval ‖ u32 tree ‖ root ‖ MAC
//     signature  00 ‖ base signature                      key   u32 interval ‖ key

/** How far ahead of a receiver the sender's clock may be. */
const CLOCK_BOUND_NS = 100_000;
const ZERO = new Uint8Array(32);

/** A repeat is as likely as the 16 other guesses together. */
const WEIGHTS = [16, ...Array(16).fill(1)];

/**
 * Guesses the next essential bits from the last two. In GOOSE they are stNum, sqNum and the state: guess 0 is a repeat,
 * and 1 to 15 change the state. Guess 16 is for any stream: each byte moves as it did last time.
 */
function guess([before, last], i) {
  if (i === 16) return last.map((byte, at) => 2 * byte - before[at]);
  const [stNum, sqNum, state, ...rest] = last;
  const next = i === 0 ? [stNum, sqNum + 1, state] : [stNum + 1, 0, state ^ (i << 4)];
  return Uint8Array.of(...next, ...rest).slice(0, last.length);
}

/** Joins the two lightest nodes until one is left. Returns its value, and the siblings above each leaf. */
function huffman(values, join) {
  const siblings = values.map(() => []);
  const nodes = values.map((value, i) => ({ weight: WEIGHTS[i], value, under: [i] }));
  while (nodes.length > 1) {
    const [a, b] = nodes.sort((x, y) => x.weight - y.weight).splice(0, 2);
    for (const i of a.under) siblings[i].push(b.value);
    for (const i of b.under) siblings[i].push(a.value);
    const value = join(a.value, b.value);
    nodes.push({ weight: a.weight + b.weight, value, under: [...a.under, ...b.under] });
  }
  return { root: nodes[0].value, siblings };
}
const DEPTHS = huffman(WEIGHTS, () => 0).siblings.map(({ length }) => length);

/** @param {import('sigscope').Toolkit} toolkit */
export default function cmma(toolkit) {
  const { sha256, hmac, hashChain, concat, equal, split, uintBytes, readUint } = toolkit;
  const { counted, charge, checkOnce, shared, work } = toolkit;
  const [zeros, u32] = [(length) => new Uint8Array(length), (value) => uintBytes(value, 4)];

  const leaf = (nonce, bits) => sha256(Uint8Array.of(0), nonce, bits);
  // The children are sorted, so that a proof need not say which is on the left.
  const node = (a, b) => sha256(Uint8Array.of(1), ...[a, b].sort());
  const climb = (bits, [nonce, ...siblings]) => siblings.reduce(node, leaf(nonce, bits));
  const tag = (key, announced) => hmac(hmac(key, Uint8Array.of(1)), announced);
  function build(seed, seen) {
    const nonces = WEIGHTS.map((_, i) => sha256(seed, u32(i)));
    const leaves = nonces.map((nonce, i) => leaf(nonce, guess(seen, i)));
    return { nonces, ...huffman(leaves, node) };
  }

  // Each step runs once on zeros, and the toolkit counts what it uses. Every device has a price for that.
  const signWork = counted('sign', (depth) => charge(work.copying(depth + 1)));
  const verifyWork = counted('verify', (size, depth) => climb(zeros(size), Array(depth + 1).fill(ZERO)));
  const treeWork = counted('tree', (size) => tag(ZERO, build(ZERO, [zeros(size), zeros(size)]).root));
  const rootWork = counted('root', () => tag(ZERO, zeros(40)));

  function open({ intervalMs }, { keys, base, covering, endNs, queueLimit }) {
    const { coveredBits, covered, hasStaticFields } = covering('essential');
    const size = Math.ceil(coveredBits / 8);
    const [baseSign, baseVerify] = [base.signWork(size), base.verifyWork(size)];
    const treeOf = ({ tree, seen }) => build(keys.secret('tree', tree), seen);

    // K_(i−1) = H(K_i), and receivers hold K_0 from the start. K_i is disclosed when interval i ends.
    const intervalNs = Math.round(1e6 * intervalMs);
    const intervalAt = (time) => 1 + Math.floor(time / intervalNs);
    const length = intervalAt(endNs) + 2;
    if (length > 2 ** 20) throw new Error('this run needs more than 2^20 keys; raise intervalMs');
    const makeChain = () => split(hashChain(keys.secret('chain', length), length), 32).reverse();
    const keyOf = (i) => keys.remember(`chain/${length}`, 128 * length, makeChain)[i];

    const authenticator = {
      size: ({ depth }) => (depth ? 5 + 32 * (depth + 1) : 1 + base.size),
      seal({ tree, seen, index, depth, serial }, payload) {
        if (!depth) return concat(Uint8Array.of(0), base.sign(covered(payload), serial));
        const { nonces, siblings } = treeOf({ tree, seen });
        return concat(Uint8Array.of(1), u32(tree), nonces[index], ...siblings[index]);
      },
      parse(bytes) {
        const depth = (bytes.length - 5) / 32 - 1;
        if (bytes[0] === 1 && DEPTHS.includes(depth)) return { tree: readUint(bytes, 1, 4), depth };
        return bytes[0] === 0 && bytes.length === 1 + base.size ? {} : undefined;
      },
    };

    const control = {
      size: ({ tree }) => (tree ? 72 : 36),
      seal({ interval, tree, seen }) {
        if (!tree) return concat(u32(interval), keyOf(interval));
        const announced = concat(u32(interval), u32(tree), treeOf({ tree, seen }).root);
        return concat(announced, tag(keyOf(interval), announced));
      },
      parse(bytes) {
        const [interval, tree] = [readUint(bytes, 0, 4), readUint(bytes, 4, 4)];
        return { 72: tree ? { interval, tree } : undefined, 36: { interval } }[bytes.length];
      },
    };

    const sender = {
      start: () => ({ sent: 0, seen: [], ready: null }),
      message(state, message, io) {
        const [bits, { ready }] = [covered(message.payload), state];
        const index = WEIGHTS.findIndex((_, i) => ready && equal(guess(ready.seen, i), bits));
        if (index < 0) io.send(message, { serial: state.sent }, baseSign);
        else io.send(message, { ...ready, index, depth: DEPTHS[index] }, signWork(DEPTHS[index]));
        if (index < 0) io.report('unforeseen');
        Object.assign(state, { ready: null, seen: [state.seen[1] ?? bits, bits] });
        io.offline(treeWork(size), { tree: ++state.sent, seen: state.seen });
      },
      task(state, task, io) {
        if (task.tree < state.sent) return; // A later message has outdated this tree.
        if (task.interval) {
          io.control({ interval: task.interval });
          state.ready = task;
        } else {
          // The next interval's key stays secret for a whole interval, in which the root must arrive.
          const announced = { ...task, interval: intervalAt(io.now) + 1 };
          io.control(announced);
          io.timer(announced.interval * intervalNs, announced);
        }
      },
    };

    /** A modelled run has no bytes, so there the checks pass and only their work is charged. */
    function learnKey(state, { header: { interval }, bytes }, io) {
      const [steps, key] = [interval - state.interval, bytes?.slice(4)];
      io.spend(work.hashBlocks(steps));
      if (key && !equal(hashChain(key, steps).slice(-32), state.key ?? keyOf(state.interval))) return;
      const holds = (root) => equal(tag(key ?? keyOf(interval), root.slice(0, 40)), root.slice(40));
      for (const root of state.pending.filter(({ header }) => header.interval === interval)) {
        io.spend(rootWork());
        if (!root.bytes || holds(root.bytes)) state.trusted = root;
      }
      const pending = state.pending.filter(({ header }) => header.interval > interval);
      Object.assign(state, { interval, key, pending });
    }

    const receiver = {
      start: () => ({ interval: 0, key: null, pending: [], trusted: null }),
      control(state, note, io) {
        const { interval, tree } = note.header;
        const mayBePublic = interval < intervalAt(io.since + CLOCK_BOUND_NS);
        if (tree && !mayBePublic && state.pending.length < queueLimit) state.pending.push(note);
        if (!tree && mayBePublic && interval > state.interval) learnKey(state, note, io);
      },
      message(state, arrival, io) {
        const [{ payload }, sealed, { trusted }] = [arrival.message, arrival.authenticator, state];
        const { tree, depth } = sealed.header;
        if (!hasStaticFields(payload)) return io.verdict(arrival, 'static-field');
        const checkSignature = (bytes) => base.verify(covered(payload), bytes.slice(1));
        if (!depth) return io.verdict(arrival, checkOnce(sealed, checkSignature), baseVerify);
        if (tree !== trusted?.header.tree) return io.abandon(arrival, 'no-root');
        const root = () => trusted.bytes?.slice(8, 40) ?? treeOf(trusted.header).root;
        const proof = sealed.bytes && split(sealed.bytes.slice(5), 32);
        const holds = !proof || equal(climb(covered(payload), proof), root());
        if (holds) state.trusted = null;
        io.verdict(arrival, holds ? 'ok' : 'root', verifyWork(size, depth));
      },
    };

    const operations = {
      sender: [signWork(1), treeWork(size), baseSign],
      receiver: [verifyWork(size, 1), rootWork(), baseVerify],
    };
    const demands = { keyBytes: 128 * length };
    return { coveredBits, operations, demands, authenticator, control, sender, receiver };
  }

  return {
    id: 'cmma',
    name: 'CMMA',
    summary:
      'Hashes the likely next messages into a tree beforehand, and signs those that it did not foresee.',
    parameters: {
      base: shared.base,
      intervalMs: { title: 'Key interval', unit: 'ms', default: 1, min: 0.2, max: 1000 },
    },
    capabilities: { signature: false, disclosesKeys: true },
    signatureBytes: 197, // The proof of a change, such as a trip. That of a repeat takes 69.
    publicKeyBytes: 32, // K_0
    securityBits: 128,
    open,
  };
}
