/** One task of each kind, on one short run. */
export const ALL_KINDS = `version: 1
assignment: all
name: All kinds
summary: One task of each kind.
numbers:
  pool: { from: 200, to: 1500, step: 10 }
  hold: { from: 10, to: 20 }
  enough: { of: hold, times: 201 }
runs:
  steady:
    preset: substation
    scenario: { bays: 2, faultsPerS: 0, heartbeatMs: 4, durationS: 0.3, schemes: [{ id: ra, poolTokens: $pool }] }
tasks:
  - task: dry
    title: Running dry
    show: steady
    text: When are $pool tokens used up, at one every {steady/heartbeatMs}?
    number: steady/ra/runsDryAtS
    tolerance: 1%
  - task: which
    title: In the long run
    text: What becomes of the pool?
    choices:
      - { text: It runs dry, if: steady/ra/runsDryAtS != none }
      - { text: It keeps up }
      - { text: It grows, if: steady/ra/reserve.suppliedPerS > steady/ra/reserve.neededPerS }
  - task: pool
    title: A larger pool
    points: 2
    show: steady
    text: Make the tokens last for $hold s.
    controls:
      ra.poolTokens: { from: 100, to: 5000 }
    goal: steady/ra/runsDryAtS >= $hold s
    solution: { ra.poolTokens: $enough }
  - task: forge
    title: A forgery
    points: 3
    text: One token was used twice.
    forgery: ra
`;
