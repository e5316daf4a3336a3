version: 1
lesson: running-dry
name: When precomputation runs dry
summary: Work done ahead of time is a reserve, and a reserve can run out. See what helps then, and what does not.

runs:
  calm:
    preset: substation
    scenario: { bays: 2, durationS: 6, faultsPerS: 20, schemes: [ra] }
  storm:
    preset: substation
    scenario: { bays: 2, durationS: 6, faultsPerS: 100, schemes: [ra] }
  remedies:
    preset: substation
    scenario:
      bays: 2
      durationS: 8
      faultsPerS: 100
      schemes: [ra, { id: ra, label: Double pool, poolTokens: 512 }]
  cheaper:
    preset: substation
    scenario: { bays: 2, durationS: 6, faultsPerS: 100, offlineCore: dedicated, schemes: [ra, lomos] }
  tinker:
    preset: substation
    scenario: { bays: 2, durationS: 6, faultsPerS: 50, schemes: [ra] }

steps:
  - title: A pool of tokens
    show: calm
    chart: 4
    headline: In calm weather, the pool refills about as fast as it is used.
    text: >-
      RA signs in {calm/ra/phasesUs.sign}, because it takes a ready token from a pool of {calm/ra/poolTokens}. Making
      another takes {calm/ra/pricesUs.ra.token} of idle time. At {calm/faultsPerS} faults a second the pool stays nearly
      full.
    notes: >-
      Each fault sends a burst of repeats, and each repeat uses a token. RA’s times on this board are estimated from
      published ones.

  - title: A storm
    show: storm
    chart: 2
    headline: How long does the slowest trip take in a storm?
    text: >-
      In calm weather RA’s slowest trip takes {calm/ra/latencyUs.max}. A storm raises the faults from {calm/faultsPerS}
      to {storm/faultsPerS} a second. How long does the slowest take, in {storm/durationS} of that?
    choices:
      - { text: About the same, if: storm/ra/latencyUs.max < 3 ms }
      - { text: Some milliseconds, if: [storm/ra/latencyUs.max >= 3 ms, storm/ra/latencyUs.max < 30 ms] }
      - { text: A good part of a second, if: [storm/ra/latencyUs.max >= 30 ms, storm/ra/latencyUs.max < 1 s] }
      - { text: Over a second, if: storm/ra/latencyUs.max >= 1 s }
    notes: A natural guess is the time to make one token, since an empty pool only means making it on the spot.
    answer:
      headline: Once the pool is empty, a trip takes up to {storm/ra/latencyUs.max}.
      text: >-
        All is well until the pool empties, after {storm/ra/runsDryAtS}. Then messages queue for tokens, faster than
        they are served, and the slowest takes {storm/ra/latencyUs.max}. It is a cliff, not a slope.
      notes: >-
        The wait grows for as long as the storm lasts. A short benchmark would have ended before the cliff, and a storm
        is exactly when trips matter. So the verdict forecasts the cliff, even in a run that ends before it.

  - title: Buy a bigger pool
    show: remedies
    chart: 4
    headline: What does a pool of twice the size do?
    text: >-
      In the same storm, the pool is doubled from {remedies/RA/poolTokens} to {remedies/Double pool/poolTokens} tokens.
      What does that do?
    choices:
      - { text: It never runs dry, if: remedies/Double pool/runsDryAtS = none }
      - { text: It runs dry later, if: remedies/Double pool/runsDryAtS > remedies/RA/runsDryAtS }
      - { text: Nothing }
    notes: Think of a bath whose plughole is wider than its tap.
    answer:
      headline: A larger pool only runs dry later.
      text: >-
        It lasts {remedies/Double pool/runsDryAtS} instead of {remedies/RA/runsDryAtS}. Both pools lose tokens equally
        fast, at the rate of use less that of refill. A pool buys time, not rate.
      notes: >-
        The chart shows each pool’s share of its own size, so the larger one’s line is less steep. A pool is the right
        remedy for a burst of known length, and for nothing longer.

  - title: Give the refill its own core
    show: cheaper
    chart: 4
    headline: Who stays on time if the refill has its own core?
    text: >-
      In the same storm, precomputation gets a whole core to itself. LoMoS, which precomputes mostly hashes, runs beside
      RA. Which of them now stays on time?
    choices:
      - { text: Both, if: [cheaper/ra/onTimeRatio = 100%, cheaper/lomos/onTimeRatio = 100%] }
      - { text: Only RA, if: [cheaper/ra/onTimeRatio = 100%, cheaper/lomos/onTimeRatio < 100%] }
      - { text: Only LoMoS, if: [cheaper/ra/onTimeRatio < 100%, cheaper/lomos/onTimeRatio = 100%] }
      - { text: Neither }
    notes: Ask how busy the first core was with anything but tokens.
    answer:
      headline: RA still runs dry, while LoMoS keeps up.
      text: >-
        RA runs dry after {cheaper/ra/runsDryAtS}, hardly later: the refill had nearly all of a core already. LoMoS
        has {cheaper/lomos/onTimeRatio} on time. In the long run a sender is only as fast as its offline work.
      notes: The lesson on GPUs attacks that offline rate directly.

  - title: Find the edge
    show: tinker
    chart: 4
    headline: The pool drains whenever tokens are used faster than they are made.
    text: >-
      Move “Fault events” until the pool just holds its level. At {tinker/faultsPerS} faults a second, a sender needs
      {tinker/ra/reserve.neededPerS} tokens a second and can make {tinker/ra/reserve.suppliedPerS}, and
      {tinker/ra/onTimeRatio} of deliveries are on time.
    notes: >-
      The edge is where messages come as fast as tokens can be made. Just above it every trip of this short run is on
      time, and only the verdict’s forecast shows the trouble. Let a student call out the next value.

claims:
  - text: In calm weather RA is always on time, and never runs dry.
    if: [calm/ra/onTimeRatio = 100%, calm/ra/runsDryAtS = none]
  - text: In the storm the pool empties, and a trip takes over a second.
    if: [storm/ra/dryAtS != none, storm/ra/latencyUs.max > 1 s]
  - text: A larger pool only runs dry later.
    if: remedies/Double pool/runsDryAtS > remedies/RA/runsDryAtS
  - text: A core of its own does not save RA, while LoMoS keeps up.
    if: [cheaper/ra/dryAtS != none, cheaper/lomos/onTimeRatio = 100%, cheaper/lomos/runsDryAtS = none]
