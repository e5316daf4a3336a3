version: 1
assignment: trips
name: Trips on time
summary: >-
  Relays in your substation send each other trips, which must arrive verified before a deadline. Your substation has its
  own links and its own faults, so your answers will differ from your neighbour’s.

numbers:
  link: { from: 100, to: 600, step: 5 }
  speed: { from: 0.5, to: 2, step: 0.05 }
  deadline: { from: 2, to: 9, step: 0.1 }
  nearly: { of: deadline, plus: -0.1 }
  # Each trip passes two stacks, and takes about 0.1 ms besides.
  stack: { of: deadline, times: 500, plus: -85 }

runs:
  race:
    preset: substation
    scenario:
      {
        bays: 2,
        durationS: 1,
        faultsPerS: 10,
        linkMbps: $link,
        deviceSpeed: $speed,
        schemes: [ecdsa, ra, lomos],
      }
  budget:
    preset: substation
    scenario: { bays: 2, durationS: 1, faultsPerS: 10, deadlineMs: $deadline, schemes: [hmac-group] }

tasks:
  - task: latency
    title: How long does a trip take?
    show: race
    text: Your links carry $link Mbit/s. How long, on average, does a trip that is signed with ECDSA take?
    number: race/ecdsa/latencyUs.mean
    unit: ms
    tolerance: 1%

  - task: quickest
    title: Small or large?
    show: race
    text: >-
      ECDSA adds {race/ecdsa/authBytesPerMessage} to a trip, and LoMoS {race/lomos/authBytesPerMessage}. Whose trips are
      verified soonest, on average, on your links?
    choices:
      - { text: ECDSA’s, if: race/ecdsa/latencyUs.mean is lowest }
      - { text: RA’s, if: race/ra/latencyUs.mean is lowest }
      - { text: LoMoS’s, if: race/lomos/latencyUs.mean is lowest }

  - task: budget
    title: Spend the whole budget
    points: 2
    show: budget
    text: >-
      A vendor asks how slow its protocol stack may be. Under a group MAC and a deadline of $deadline ms, find a stack
      delay that keeps every trip on time, with at most 0.1 ms to spare for the slowest.
    controls:
      stackDelayUs: { from: 0, to: 10000 }
    goal: [budget/hmac-group/onTimeRatio = 100%, budget/hmac-group/latencyUs.max >= $nearly ms]
    solution: { stackDelayUs: $stack }
