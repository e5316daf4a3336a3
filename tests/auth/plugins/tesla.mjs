// The built-in TESLA, written again against the public interface alone.
export default ({ hmac, hashChain, concat, equal, split, uintBytes, readUint, checkOnce, work }) => ({
  id: 'tesla-again',
  parameters: {
    intervalMs: { default: 5, min: 0.05, max: 10_000 },
    delayIntervals: { default: 2, min: 1, max: 100, whole: true },
  },
  capabilities: { disclosesKeys: true },
  signatureBytes: 68,
  publicKeyBytes: 32,
  securityBits: 256,
  open({ intervalMs, delayIntervals: d }, { keys, stream, endNs, queueLimit }) {
    const { operation, overhead, hmacHashing, hashBlocks, picking } = work;
    const intervalNs = Math.round(1e6 * intervalMs);
    const intervalAt = (time) => 1 + Math.floor(time / intervalNs);
    const senderInterval = (time) => intervalAt(time + 100_000);
    const length = intervalAt(endNs) + 1;
    const makeChain = () => split(hashChain(keys.secret('chain'), length), 32).reverse();
    const keyOf = (i) => keys.remember(`chain/${length}`, 128 * length, makeChain)[i];
    const earlier = (key, steps) => (steps === 0 ? key : hashChain(key, steps).slice(-32));
    const mac = (key, prefix, payload) => hmac(hmac(key, Uint8Array.of(1)), prefix, payload);

    const call = { calls: 1, records: 1 };
    const macWork = (op, around) => (bytes) =>
      operation(op, {}, [
        operation('hmac.sign', {}, [hmacHashing(36 + bytes), ...overhead({ arrays: 1, ...call })]),
        ...overhead(around),
      ]);
    const signWork = macWork('tesla.sign', { buffers: 2 });
    const verifyWork = macWork('tesla.verify', { buffers: 1, receipts: 1, arrays: 2 });
    const deriveWork = operation('tesla.key', {}, [
      hmacHashing(1),
      ...overhead({ ...call, arrays: 2, lookups: 2 }),
    ]);
    const chainWork = (steps) =>
      operation('tesla.chain', {}, [
        hashBlocks(steps),
        ...overhead({ calls: 1, arrays: 4, receipts: 1 }),
        picking(1),
      ]);

    function learn(state, interval, bytes, io) {
      if (interval <= state.interval || interval + d > senderInterval(io.now)) return;
      const [steps, key] = [interval - state.interval, bytes?.slice(4, 36)];
      io.spend(chainWork(steps));
      if (key && !equal(earlier(key, steps), state.key ?? keyOf(state.interval))) return io.report('bad-key');
      const due = state.held.filter(({ authenticator }) => authenticator.header <= interval);
      Object.assign(state, { interval, key, held: state.held.filter((one) => !due.includes(one)) });
      due.forEach((arrival, i) => {
        const { authenticator, message } = arrival;
        const own = authenticator.header;
        if (own !== due[i - 1]?.authenticator.header) io.spend(deriveWork);
        const verdict = checkOnce(authenticator, (sent) => {
          const expected = mac(
            key ? earlier(key, interval - own) : keyOf(own),
            sent.slice(0, 36),
            message.payload,
          );
          return equal(expected, sent.slice(36)) ? 'ok' : 'mac';
        });
        io.verdict(arrival, verdict, verifyWork(message.payload.length));
      });
    }

    const format = (size, seal) => ({
      size: () => size,
      seal,
      parse: (bytes) => (bytes.length === size ? readUint(bytes, 0, 4) : undefined),
    });
    return {
      coveredBits: 'all',
      operations: {
        sender: [signWork(stream.maxPayloadBytes)],
        receiver: [verifyWork(stream.maxPayloadBytes)],
      },
      authenticator: format(68, (i, payload) => {
        const prefix = concat(uintBytes(i, 4), keyOf(Math.max(0, i - d)));
        return concat(prefix, mac(keyOf(i), prefix, payload));
      }),
      control: format(36, (i) => concat(uintBytes(i, 4), keyOf(i))),
      sender: {
        start: () => ({ interval: 0 }),
        message(state, message, io) {
          const interval = intervalAt(io.now);
          if (interval > state.interval) {
            io.spend(deriveWork);
            io.timer(Math.max(io.now, (interval + d - 1) * intervalNs), interval);
          }
          state.interval = interval;
          io.send(message, interval, signWork(message.payload.length));
        },
        task: (_, interval, io) => io.control(interval),
      },
      receiver: {
        start: () => ({ interval: 0, held: [] }),
        message(state, arrival, io) {
          const { header: interval, bytes } = arrival.authenticator;
          const latest = senderInterval(arrival.arrivedAt);
          if (interval > latest) io.verdict(arrival, 'future');
          else if (latest >= interval + d || interval <= state.interval) io.verdict(arrival, 'unsafe');
          else if (state.held.push(arrival) > queueLimit) io.abandon(state.held.shift(), 'no-key');
          learn(state, interval - d, bytes, io);
        },
        control: (state, { header, bytes }, io) => learn(state, header, bytes, io),
      },
    };
  },
});
