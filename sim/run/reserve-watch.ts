// Notes when a lane's reserves first run dry, and measures the rates from which that can be forecast.
import { greatest, group } from 'd3-array';
import type { AuthLayer } from '../auth/layer/layer.ts';
import type { Reserve } from '../auth/protocol.ts';
import { extended } from '../base/extended.ts';
import { ratio } from '../base/math.ts';
import type { Tally } from '../engine/tally.ts';
import { fromS, type Ns } from '../engine/time.ts';
import { trafficEnd, type CommonScenario } from './common-params.ts';
import { refillRate, timeUntilDry, type NodeLoad } from './forecast.ts';

/** The counted traffic is cut into this many periods, whose differences show how well its rates are known. */
const PERIODS = 10;
/** A reserve is said to fall behind only if it would with every rate this many standard errors in its favour. */
const MARGIN = 1;

/** A running total that is read at the end of each period, with sums over its increases. */
interface Meter {
  last: number;
  sum: number;
  sumOfSquares: number;
}

/** The rates of the most heavily used reserve, in its units. They are null until the traffic ends, or if none is used. */
export interface ReserveRates {
  /** What a signed message takes on average, with its share of what expires unused. */
  perMessage: number | null;
  neededPerS: number | null;
  /** The most that the sender can make in the time that its other work leaves. */
  suppliedPerS: number | null;
}

export const newReserveWatchState = () => ({
  readings: 0,
  /** By stream, the units spent. */
  spent: [] as Meter[],
  /** By stream, the messages signed after the warm-up. */
  signed: [] as number[],
  /** By sending node, the time that was not available for refills, on the cores or the engine that make them. */
  busy: new Map<number, Meter>(),
  /** How many `reserve-dry` notices have been examined. */
  notices: 0,
  ranDryAt: undefined as Ns | undefined,
  forecastAt: Infinity,
  rates: { perMessage: null, neededPerS: null, suppliedPerS: null } as ReserveRates,
});
export type ReserveWatchState = ReturnType<typeof newReserveWatchState>;

function withReading(meter: Meter | undefined, total: number): Meter {
  if (!meter) return { last: total, sum: 0, sumOfSquares: 0 };
  const increase = total - meter.last;
  return { last: total, sum: meter.sum + increase, sumOfSquares: meter.sumOfSquares + increase * increase };
}

/** The total increase, less some standard errors. */
function lowEstimate({ sum, sumOfSquares }: Meter, errors: number): number {
  const variance = Math.max(0, PERIODS * sumOfSquares - sum * sum) / (PERIODS - 1);
  return Math.max(0, sum - errors * Math.sqrt(variance));
}

type StreamReserve = Reserve & { stream: number };

export class ReserveWatch {
  private readonly from: Ns;
  private readonly spanNs: Ns;
  private readonly hasReserves: boolean;

  constructor(
    private readonly state: ReserveWatchState,
    private readonly auth: AuthLayer,
    private readonly tally: Tally,
    scenario: Pick<CommonScenario, 'warmupS' | 'durationS'>,
  ) {
    this.from = fromS(scenario.warmupS);
    this.spanNs = trafficEnd(scenario) - this.from;
    this.hasReserves = auth.setup.protocols.some(({ sender }) => sender.reserve !== undefined);
  }

  /** The time at which a reserve ran dry, or else the forecast, which is made when the traffic ends. */
  get runsDryAtS(): number | null {
    const { ranDryAt, forecastAt } = this.state;
    if (ranDryAt !== undefined) return ranDryAt / 1e9;
    return forecastAt < Infinity ? Math.ceil(forecastAt / 1e6) / 1e3 : null;
  }

  get nextReadingAt(): Ns {
    const { readings } = this.state;
    if (!this.hasReserves || readings > PERIODS) return Infinity;
    return this.from + Math.round((this.spanNs * readings) / PERIODS);
  }

  countSigned(stream: number): void {
    const { readings, signed } = this.state;
    if (readings > 0) signed[stream] = (signed[stream] ?? 0) + 1;
  }

  /** A notice alone does not show that a reserve is dry, because a message that waits for its time slot raises it too. */
  afterEvent(): void {
    const { state, auth } = this;
    if (!this.hasReserves || state.ranDryAt !== undefined) return;
    const notices = auth.state.notices['reserve-dry'] ?? 0;
    if (notices === state.notices) return;
    state.notices = notices;
    if (auth.lowestReserve() === 0) state.ranDryAt = auth.clock.now;
  }

  takeReading(): void {
    const { state, auth } = this;
    const { offlineCore } = auth.setup;
    const byNode = this.reservesByNode();
    for (const [node, reserves] of byNode) {
      const { processor, id, onEngine } = auth.offlinePlace(node, reserves[0]!.refill.work);
      const { onlineNs, offlineNs } = processor.givenNs(id);
      let otherOfflineNs = offlineNs;
      for (const { stream, capacity, left, spent, refill } of reserves) {
        state.spent[stream] = withReading(state.spent[stream], spent);
        // Whatever has been spent or is left, beyond the first fill, came from refills. One more may be under way.
        const refills = (spent + left - capacity) / refill.units + (left + refill.units <= capacity ? 1 : 0);
        otherOfflineNs -= refills * auth.offlinePlace(node, refill.work).ns;
      }
      const busyNs = otherOfflineNs + (offlineCore === 'shared' || onEngine ? onlineNs : 0);
      state.busy.set(node, withReading(state.busy.get(node), busyNs));
    }
    if (state.readings++ < PERIODS) return;
    const rates = [...byNode].flatMap(([node, reserves]) => this.ratesAt(node, reserves));
    state.rates = greatest(rates, ({ neededPerS, suppliedPerS }) => neededPerS / suppliedPerS) ?? state.rates;
    for (const [node, reserves] of byNode) {
      if (timeUntilDry(this.loadOf(node, reserves, MARGIN)) === Infinity) continue;
      const dryAt = auth.clock.now + timeUntilDry(this.loadOf(node, reserves, 0));
      state.forecastAt = Math.min(state.forecastAt, dryAt);
    }
  }

  private reservesByNode() {
    const reserves = this.auth.reserves().map((reserve, stream) => extended(reserve, { stream }));
    return group(reserves, ({ stream }) => this.auth.setup.streams[stream]!.sender);
  }

  /** A reserve that is dry is spent more slowly than it is needed, so the need is taken from the messages created. */
  private ratesAt(node: number, reserves: StreamReserve[]) {
    const load = this.loadOf(node, reserves, 0);
    return load.reserves.flatMap((reserve, i) => {
      const { sent } = this.tally.streams[reserves[i]!.stream]!;
      if (reserve.unitsPerMessage === 0) return [];
      return {
        perMessage: reserve.unitsPerMessage,
        neededPerS: (1e9 * sent * reserve.unitsPerMessage) / this.spanNs,
        suppliedPerS: 1e9 * refillRate(reserve, load),
      };
    });
  }

  private loadOf(node: number, reserves: StreamReserve[], errors: number): NodeLoad {
    const { state, auth, spanNs } = this;
    const { processor, id } = auth.offlinePlace(node, reserves[0]!.refill.work);
    return {
      reserves: reserves.map(({ stream, capacity, left, refill }) => ({
        capacity,
        left,
        refillUnits: refill.units,
        refillNs: auth.offlinePlace(node, refill.work).ns,
        unitsPerNs: lowEstimate(state.spent[stream]!, errors) / spanNs,
        unitsPerMessage: ratio(state.spent[stream]!.sum, state.signed[stream] ?? 0),
      })),
      idleShare: processor.coresOf(id) - lowEstimate(state.busy.get(node)!, errors) / spanNs,
      backlogNs: processor.offlineLeftNs(id),
    };
  }
}
