version: 1
assignment: tokens
name: Living on tokens
summary: >-
  RA signs quickly because each message uses a token that was made beforehand. Find out how long the tokens last, and
  what happens to a sender that saves one by using it twice.

numbers:
  pool: { from: 100, to: 2000, step: 10 }
  hold: { from: 2, to: 20, step: 0.5 }
  atMost: { of: hold, plus: 0.25 }
  # A relay uses 250 tokens a second, and makes about 72.
  enough: { of: hold, times: 178, plus: 24 }

runs:
  steady:
    preset: substation
    scenario:
      { bays: 2, faultsPerS: 0, heartbeatMs: 4, durationS: 0.3, schemes: [{ id: ra, poolTokens: $pool }] }
  reuse: { attack: token-reuse, scheme: ra, defence: 'off' }

tasks:
  - task: dry
    title: When does the pool run dry?
    show: steady
    text: >-
      A relay signs a message every {steady/heartbeatMs}, and starts with $pool tokens. After how long has it none
      left?
    number: steady/ra/runsDryAtS
    tolerance: 1%

  - task: pool
    title: Size the pool
    points: 2
    show: steady
    text: >-
      A test of the station takes $hold s. Memory is dear, so choose a pool that lasts for the whole test, and at most a
      quarter of a second longer.
    controls:
      ra.poolTokens: { from: 100, to: 10000 }
    goal: [steady/ra/runsDryAtS >= $hold s, steady/ra/runsDryAtS <= $atMost s]
    solution: { ra.poolTokens: $enough }

  - task: forge
    title: One token, two messages
    points: 3
    show: reuse
    text: >-
      You overheard five commands from a sender that was short of tokens. Each signature is a nonce r, which names its
      token, and a number s. Forge a command that the sender never signed.
    forgery: ra
