// CMMA: Tefek, Esiner, Mashima, Chen and Hu, "Caching-based Multicast Message Authentication in Time-critical
// Industrial Control Systems", INFOCOM 2022. This was written without the paper at hand, so it may differ from it.
//
// After each message the sender builds a Huffman tree over the likely next ones, with leaf = H(message ‖ nonce). It
// sends the root under a TESLA key, and then discloses the key. A message that it foresaw carries its nonce and its
// siblings, and any other carries a signature. A root serves one message, and lasts until the next root replaces it.
//
//     proof      01 ‖ u32 tree ‖ nonce ‖ siblings         root  u32 interval ‖ u32 tree ‖ root ‖ MAC
//     signature  00 ‖ base signature                      key   u32 interval ‖ key
const ZERO = new Uint8Array(32);

/** Guesses the next essential bits. In GOOSE they are a byte of stNum, a byte of sqNum, and the state. */
function guessesAfter(last) {
  const [stNum, sqNum = 0, state = 0, ...rest] = last;
  const guess = (weight, ...bytes) => ({
    weight,
    bits: Uint8Array.of(...bytes, ...rest).slice(0, last.length),
  });
  // A change sets the first four bits of the state to any other value.
  const states = Array.from({ length: 15 }, (_, i) => state ^ ((i + 1) << 4));
  return [guess(15, stNum, sqNum + 1, state), ...states.map((changed) => guess(1, stNum + 1, 0, changed))];
}

/** Joins the two lightest nodes until one is left. Returns its value, and the siblings above each leaf. */
function huffman(guesses, leafOf, join) {
  const siblings = guesses.map(() => []);
  const nodes = guesses.map(({ weight }, i) => ({ weight, value: leafOf(i), leaves: [i] }));
  while (nodes.length > 1) {
    const [a, b] = nodes.sort((x, y) => x.weight - y.weight).splice(0, 2);
    for (const i of a.leaves) siblings[i].push(b.value);
    for (const i of b.leaves) siblings[i].push(a.value);
    nodes.push({
      weight: a.weight + b.weight,
      value: join(a.value, b.value),
      leaves: [...a.leaves, ...b.leaves],
    });
  }
  return { root: nodes[0].value, siblings };
}

/** @param {import('sigscope').Toolkit} toolkit */
export default function cmma(toolkit) {
  const { sha256, hmac, hashChain, concat, equal, utf8, uintBytes, readUint } = toolkit;
  const { counted, charge, checkOnce, shared, work } = toolkit;

  const leaf = (bits, nonce) => sha256(Uint8Array.of(0), nonce, bits);
  // The children are sorted, so that a proof need not say which is on the left.
  const node = (a, b) => sha256(Uint8Array.of(1), ...(a.join() < b.join() ? [a, b] : [b, a]));
  const climb = (bits, [nonce, ...siblings]) => siblings.reduce((a, b) => node(a, b), leaf(bits, nonce));
  const tag = (key, announced) => hmac(hmac(key, Uint8Array.of(1)), announced);
  const valuesIn = (bytes) =>
    Array.from({ length: bytes.length / 32 }, (_, i) => bytes.slice(32 * i, 32 * i + 32));
  function build(seed, guesses) {
    const nonces = guesses.map((_, i) => sha256(seed, uintBytes(i, 2)));
    return { nonces, ...huffman(guesses, (i) => leaf(guesses[i].bits, nonces[i]), node) };
  }

  // Each step runs once on zeros, and the toolkit counts what it uses. Every device has a price for that.
  const signWork = counted('sign', (depth) => charge(work.copying(depth + 1)));
  const verifyWork = counted('verify', (bytes, depth) =>
    climb(new Uint8Array(bytes), Array(depth + 1).fill(ZERO)),
  );
  const treeWork = counted('tree', (bytes) =>
    tag(ZERO, build(ZERO, guessesAfter(new Uint8Array(bytes))).root),
  );
  const rootWork = counted('root', () => tag(ZERO, new Uint8Array(40)));

  function open({ intervalMs, clockBoundMs }, { stream, keys, base, covering, endNs, queueLimit }) {
    const { coveredBits, covered, staticFields, hasStaticFields } = covering('essential');
    const bitsBytes = Math.ceil(coveredBits / 8);
    const intervalNs = Math.round(1e6 * intervalMs);
    const intervalAt = (time) => 1 + Math.floor(time / intervalNs);
    // K_(i−1) = H(K_i), and receivers hold K_0 from the start. K_i is disclosed when interval i ends.
    const length = intervalAt(endNs) + 2;
    if (length > 2 ** 20) throw new Error('this run needs more than 2^20 keys; raise intervalMs');
    const chain = () =>
      keys.remember(`chain/${length}`, 32 * length, () => hashChain(keys.secret('chain', length), length));
    const keyOf = (i) => chain().slice(32 * (length - 1 - i), 32 * (length - i));
    const treeOf = ({ tree, guesses }) => build(keys.secret('tree', tree), guesses);
    const signed = (payload) => concat(utf8(stream.name), staticFields, covered(payload));
    const signedBytes = utf8(stream.name).length + staticFields.length + bitsBytes;
    const [fallbackSign, fallbackVerify] = [base.signWork(signedBytes), base.verifyWork(signedBytes)];

    const authenticator = {
      size: ({ depth }) => (depth ? 5 + 32 * (depth + 1) : 1 + base.size),
      seal(header, payload) {
        if (!header.depth) return concat(Uint8Array.of(0), base.sign(signed(payload), header.serial));
        const { nonces, siblings } = treeOf(header);
        return concat(
          Uint8Array.of(1),
          uintBytes(header.tree, 4),
          nonces[header.index],
          ...siblings[header.index],
        );
      },
      parse(bytes) {
        const depth = (bytes.length - 5) / 32 - 1;
        if (bytes[0] === 1 && Number.isInteger(depth) && depth > 0)
          return { tree: readUint(bytes, 1, 4), depth };
        return bytes[0] === 0 && bytes.length === 1 + base.size ? {} : undefined;
      },
    };

    const control = {
      size: ({ tree }) => (tree ? 72 : 36),
      seal(note) {
        if (!note.tree) return concat(uintBytes(note.interval, 4), keyOf(note.interval));
        const announced = concat(uintBytes(note.interval, 4), uintBytes(note.tree, 4), treeOf(note).root);
        return concat(announced, tag(keyOf(note.interval), announced));
      },
      parse(bytes) {
        const interval = readUint(bytes, 0, 4);
        if (bytes.length === 72) return { interval, tree: readUint(bytes, 4, 4) };
        return bytes.length === 36 ? { interval } : undefined;
      },
    };

    const sender = {
      start: () => ({ sent: 0, ready: null }),
      message(state, message, io) {
        const [bits, { ready }] = [covered(message.payload), state];
        const index = ready?.guesses.findIndex((guess) => equal(guess.bits, bits)) ?? -1;
        if (index < 0) {
          io.report('unforeseen');
          io.send(message, { serial: state.sent }, fallbackSign);
        } else {
          const depth = huffman(ready.guesses, Number, Math.max).siblings[index].length;
          io.send(message, { ...ready, index, depth }, signWork(depth));
        }
        state.ready = null;
        io.offline(treeWork(bitsBytes), { tree: ++state.sent, guesses: guessesAfter(bits) });
      },
      task(state, task, io) {
        if (task.tree < state.sent) return; // A later message has outdated these guesses.
        if (task.interval) {
          io.control({ interval: task.interval });
          state.ready = task;
        } else if (intervalAt(io.now) + 1 < length) {
          // The next interval's key stays secret for a whole interval, in which the root must arrive.
          const announced = { ...task, interval: intervalAt(io.now) + 1 };
          io.control(announced);
          io.timer(announced.interval * intervalNs, announced);
        }
      },
    };

    const receiver = {
      start: () => ({ interval: 0, key: null, pending: [], trusted: null }),
      control(state, note, io) {
        const { interval, tree } = note.header;
        const senderInterval = intervalAt(io.since + 1e6 * clockBoundMs);
        if (tree) {
          if (interval < senderInterval)
            io.report('unsafe'); // Its key may be public by now.
          else if (state.pending.length < queueLimit) state.pending.push(note);
        } else if (interval > state.interval && interval < Math.min(senderInterval, length)) {
          // A modelled run has no bytes, and then only the work is charged.
          const [steps, key] = [interval - state.interval, note.bytes?.slice(4)];
          io.spend(work.hashBlocks(steps));
          if (key && !equal(hashChain(key, steps).slice(-32), state.key ?? keyOf(state.interval))) return;
          for (const root of state.pending.filter(({ header }) => header.interval === interval)) {
            io.spend(rootWork());
            const check = (bytes) => equal(tag(key ?? keyOf(interval), bytes.slice(0, 40)), bytes.slice(40));
            if (!root.bytes || check(root.bytes)) state.trusted = root;
          }
          Object.assign(state, {
            interval,
            key,
            pending: state.pending.filter((one) => one.header.interval > interval),
          });
        }
      },
      message(state, arrival, io) {
        const [{ payload }, sealed, { trusted }] = [arrival.message, arrival.authenticator, state];
        const { tree, depth } = sealed.header;
        if (!hasStaticFields(payload)) io.verdict(arrival, 'static-field');
        else if (!depth) {
          const verdict = checkOnce(sealed, (bytes) => base.verify(signed(payload), bytes.slice(1)));
          io.verdict(arrival, verdict, fallbackVerify);
        } else if (tree !== trusted?.header.tree) io.abandon(arrival, 'no-root');
        else {
          const root = () => trusted.bytes?.slice(8, 40) ?? treeOf(trusted.header).root;
          const holds =
            !sealed.bytes || equal(climb(covered(payload), valuesIn(sealed.bytes.slice(5))), root());
          if (holds) state.trusted = null;
          io.verdict(arrival, holds ? 'ok' : 'root', verifyWork(bitsBytes, depth));
        }
      },
    };

    const operations = {
      sender: [signWork(1), treeWork(bitsBytes), fallbackSign],
      receiver: [verifyWork(bitsBytes, 1), rootWork(), fallbackVerify],
    };
    return {
      coveredBits,
      operations,
      demands: { keyBytes: 32 * length },
      authenticator,
      control,
      sender,
      receiver,
    };
  }

  return {
    version: 1,
    id: 'cmma',
    name: 'CMMA',
    summary:
      'Hashes the likely next messages into a tree beforehand, and signs only those that it did not foresee.',
    parameters: {
      base: shared.base,
      intervalMs: { title: 'Key interval', unit: 'ms', default: 1, min: 0.05, max: 1000 },
      clockBoundMs: { title: 'Clock bound', unit: 'ms', default: 0.1, min: 0, max: 1000 },
    },
    capabilities: { signature: false, disclosesKeys: true },
    signatureBytes: 69, // The proof of the likeliest message
    publicKeyBytes: 65, // K_0, and an ECDSA key
    securityBits: 128,
    open,
  };
}
