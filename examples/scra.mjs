// SCRA with RSA: Yavuz, Mudgerikar, Singla, Papapanagiotou and Bertino, "Real-Time Digital Signatures for
// Time-Critical Networks", IEEE TIFS 12(11), 2017. This was written without the paper at hand, so it may differ from it.
//
//     offline  T[i][j] = FDH(i ‖ j ‖ P)^d mod n      for i < 32 and j < 256; P is a public pad
//     online   cut H(m ‖ r) into bytes c_0 … c_31;   s = the product of T[i][c_i] mod n;  send r ‖ s
//     verify   s^e = the product of FDH(i ‖ c_i ‖ P) mod n
//
// AS WRITTEN HERE IT IS NOT SECURE. Every signature is a product of entries of one table, so a little over
// 32 × 255 + 1 = 8,161 signatures give the signature of any message, by linear algebra modulo e. That derivation is
// ours: compare the paper's text before you attribute the weakness to SCRA itself.
const PIECES = 32;
const ENTRIES = PIECES * 256;
const NONCE_BYTES = 16;
const PAD_BYTES = 32;

/** @param {import('sigscope').Toolkit} toolkit */
export default function scra(toolkit) {
  const { sha256, fdh, product, rsaKey, rsaPrivate, rsaPublic } = toolkit;
  const { concat, equal, utf8, counted, uncounted, charge, checkOnce, work } = toolkit;

  const piecesOf = (message, nonce) => [...sha256(message, nonce)];
  const hashOfPiece = (i, j, pad, modulusBits) => fdh(concat(Uint8Array.of(i, j), pad), modulusBits);

  /**
   * A real signer fills its whole table beforehand. Here an entry is made when it is first needed, and kept, so that a
   * run starts at once. That is left out of the count for signing, and is reported as `tableWork` instead.
   */
  function entryOf({ key, pad, table }, i, j, modulusBits) {
    return (table[256 * i + j] ??= uncounted(() => rsaPrivate(key, hashOfPiece(i, j, pad, modulusBits))));
  }

  const entryWork = counted('entry', (modulusBits) => {
    hashOfPiece(0, 0, new Uint8Array(PAD_BYTES), modulusBits);
    charge(work.rsaPrivate(modulusBits));
  });
  const tableWork = (modulusBits) =>
    work.operation('own.table', {}, [work.times(ENTRIES, entryWork(modulusBits))]);

  return {
    version: 1,
    id: 'scra',
    name: 'SCRA',
    summary:
      'Multiplies RSA signatures of the pieces of a hash, which it takes from a table. Forgeable as written here.',
    parameters: {
      modulusBits: { title: 'Modulus', unit: 'bits', default: 3072, values: [1024, 2048, 3072] },
      exponent: { title: 'Public exponent', default: 65537, values: [3, 65537] },
      table: {
        title: 'Table',
        default: 'ready',
        values: ['ready', 'empty'],
        description:
          'Whether the table is ready at time zero, as other schemes’ first keys are, or messages wait for it.',
      },
    },
    signatureBytes: ({ modulusBits }) => NONCE_BYTES + modulusBits / 8,
    publicKeyBytes: ({ modulusBits }) => PAD_BYTES + modulusBits / 8,
    secretKeyBytes: ({ modulusBits }) => (ENTRIES * modulusBits) / 8,
    securityBits: 0,
    broken: 'As written here, a little over 8,161 signatures let anyone sign any message.',

    // These three functions are enough for a scheme. Their hashes and multiplications are counted as they run.
    generate(seed, { modulusBits, exponent }) {
      const key = rsaKey(seed, modulusBits, exponent);
      const pad = sha256(seed, utf8('pad'));
      return { publicKey: concat(pad, key.publicKey.n), secretKey: { key, pad, table: [] } };
    },

    sign(secretKey, message, { random }, { modulusBits }) {
      const nonce = random.slice(0, NONCE_BYTES);
      const entries = piecesOf(message, nonce).map((j, i) => entryOf(secretKey, i, j, modulusBits));
      return concat(nonce, product(entries, secretKey.key.publicKey.n));
    },

    verify(publicKey, message, signature, { modulusBits, exponent }) {
      const [pad, n] = [publicKey.slice(0, PAD_BYTES), publicKey.slice(PAD_BYTES)];
      const [nonce, s] = [signature.slice(0, NONCE_BYTES), signature.slice(NONCE_BYTES)];
      const hashes = piecesOf(message, nonce).map((j, i) => hashOfPiece(i, j, pad, modulusBits));
      const raised = rsaPublic(s, exponent, n);
      return raised !== undefined && equal(raised, product(hashes, n));
    },

    // `open` adds what they cannot say: that there is a table, what it costs, and that messages must wait for it.
    open({ modulusBits, table }, { signer, stream, queueLimit }) {
      const filling = tableWork(modulusBits);
      const send = (state, message, io) =>
        io.send(message, state.signed++, signer.signWork(message.payload.length));
      return {
        coveredBits: 'all',
        operations: {
          sender: [signer.signWork(stream.maxPayloadBytes), filling],
          receiver: [signer.verifyWork(stream.maxPayloadBytes)],
        },
        demands: { keyBytes: (ENTRIES * modulusBits) / 8 },
        // The header is the message's serial number, which selects its nonce. It is not sent.
        authenticator: {
          size: () => signer.size,
          seal: (serial, payload) => signer.sign(payload, serial),
          parse: (bytes) => (bytes.length === signer.size ? 0 : undefined),
        },
        sender: {
          start(io) {
            if (table === 'empty') io.offline(filling, 'filled');
            return { isReady: table === 'ready', signed: 0, waiting: [] };
          },
          message(state, message, io) {
            if (state.isReady) send(state, message, io);
            else if (state.waiting.length < queueLimit) state.waiting.push(message);
            else io.drop(message, 'sign-queue-full');
          },
          task(state, _, io) {
            state.isReady = true;
            for (const message of state.waiting.splice(0)) send(state, message, io);
          },
        },
        receiver: {
          start: () => null,
          message(_, arrival, io) {
            const { payload } = arrival.message;
            const verdict = checkOnce(arrival.authenticator, (bytes) => signer.verify(payload, bytes));
            io.verdict(arrival, verdict, signer.verifyWork(payload.length));
          },
        },
      };
    },
  };
}
