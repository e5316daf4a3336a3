version: 1
lesson: haa
name: Can a GPU save the convoy?
summary: Hardware-Accelerated Authentication moves RA onto a GPU, to sign thousands of commands a second.
source: The paper on Hardware-Accelerated Authentication (HAA) for vehicular networks

runs:
  burst:
    preset: convoy
    scenario: { durationS: 0.5 }
  batch: { inside: montgomery }
  convoy:
    preset: convoy
    scenario: { durationS: 2 }
  tokens:
    preset: convoy
    scenario:
      durationS: 2
      # A price that is set here is paid on a core. This is the paper's time for the server's CPU.
      pricesUs: { ra.sign: 161.07 }
      schemes:
        - { id: ra, label: CPU alone, poolTokens: 4096, devices: { leader: core-i7-5930k } }
        - { id: ra, label: GPU for tokens, poolTokens: 4096, devices: { leader: tesla-k40c } }
  gentle:
    preset: convoy
    scenario: { durationS: 7.5, commandsPerS: 500 }

steps:
  - title: A burst of commands
    show: burst
    headline: Which processors miss deadlines in a burst of commands?
    text: >-
      A convoy’s leader signs {burst/commandsPerS} commands a second with RA, for {burst/durationS}, from a full pool of
      tokens. Each is due in {burst/deadlineMs}. Which of its four possible processors miss deadlines?
    choices:
      - {
          text: The car’s CPU (Tegra),
          if: [burst/Tegra CPU/onTimeRatio < 100%, burst/Tegra GPU/onTimeRatio = 100%],
        }
      - text: The car’s CPU and GPU
        if:
          - burst/Tegra CPU/onTimeRatio < 100%
          - burst/Tegra GPU/onTimeRatio < 100%
          - burst/Server CPU/onTimeRatio = 100%
          - burst/Server GPU/onTimeRatio = 100%
      - text: A server’s too
        if: [burst/Tegra GPU/onTimeRatio < 100%, burst/Server GPU/onTimeRatio < 100%]
      - { text: None }
    notes: >-
      RA signs by multiplying signatures that were made in advance, and uses up one precomputed token each time. The
      CPUs’ times are the paper’s. It reports that the car’s GPU signs four times as fast as the car’s CPU, as a mean
      over a large batch.
    answer:
      headline: Both of the car’s processors miss deadlines, and the server’s do not.
      text: >-
        The Tegra’s CPU needs {burst/Tegra CPU/phasesUs.sign} for a signature, longer than the gap between commands, so
        only {burst/Tegra CPU/onTimeRatio} are on time. Its GPU signs more in a second, but even a batch of one takes
        {burst/Tegra GPU/phasesUs.sign}, so it has {burst/Tegra GPU/onTimeRatio} on time.
      notes: >-
        The paper does not give the fixed cost of a batch. Ours is fitted to the batch size from which its GPU beats its
        CPU. For the car it is only just over the deadline, but the wait for the batch comes on top.

  - title: Many at once, but none quickly
    show: batch
    step: batch
    headline: On a GPU, each signature waits for its batch.
    text: >-
      A GPU does not sign quickly. It signs very many at once, and each waits for the whole batch. On the server a
      command takes {burst/Server GPU/latencyUs.mean} by GPU, and {burst/Server CPU/latencyUs.mean} by CPU.
    notes: >-
      The picture is of Sigscope’s own kernels, not the paper’s. Our GPUs wait up to half the deadline for a batch to
      fill, which is an assumption. A shorter wait leaves less time for tokens.

  - title: Keep it up a little longer
    show: convoy
    chart: 4
    headline: Even the server runs out of tokens, with or without its GPU.
    text: >-
      The commands now go on for {convoy/durationS}, and the pool of {convoy/Server GPU/poolTokens} tokens is refilled in
      idle time. The server’s CPU runs dry after {convoy/Server CPU/runsDryAtS}. Its GPU does no better, because
      small batches of commands leave it little time for tokens. It runs dry after {convoy/Server GPU/runsDryAtS}.
    notes: >-
      The paper has the GPU refill the pool as it empties, and reports mean times over a fixed number of messages. That
      the refill falls behind is our conclusion. The car’s CPU keeps much of its pool only because it signs so few.

  - title: Give the GPU the work that can wait
    show: tokens
    chart: 4
    headline: A GPU that only makes tokens puts off running dry until {tokens/GPU for tokens/runsDryAtS}.
    text: >-
      Let the server sign on its CPU, and use its GPU only for tokens. Commands take
      {tokens/GPU for tokens/latencyUs.mean} again. The GPU makes {tokens/GPU for tokens/reserve.suppliedPerS} of the
      {tokens/GPU for tokens/reserve.neededPerS} tokens needed each second, so the pool lasts
      {tokens/GPU for tokens/runsDryAtS}: much longer, but not for good.
    notes: >-
      No token depends on another, and nobody waits for one while the pool lasts. Each step up in the chart is a batch.
      Have the class check the forecast by hand.

  - title: Send fewer commands
    show: gentle
    chart: 4
    headline: Which processors can keep up a lower rate for good?
    text: >-
      The leader slows from {convoy/commandsPerS} to {gentle/commandsPerS} commands a second. Which of the four
      processors now have tokens for good?
    choices:
      - text: All four
        if:
          - gentle/Tegra CPU/runsDryAtS = none
          - gentle/Tegra GPU/runsDryAtS = none
          - gentle/Server CPU/runsDryAtS = none
      - text: All but the car’s CPU
        if:
          - gentle/Tegra CPU/runsDryAtS != none
          - gentle/Tegra GPU/runsDryAtS = none
          - gentle/Server CPU/runsDryAtS = none
      - text: The server’s CPU and GPU
        if: [gentle/Tegra GPU/runsDryAtS != none, gentle/Server CPU/runsDryAtS = none]
      - text: Only the server’s GPU
        if: [gentle/Server CPU/runsDryAtS != none, gentle/Server GPU/runsDryAtS = none]
      - { text: None }
    notes: Even the car’s CPU now signs in time. Ask what else a processor has to do for each command, besides signing it.
    answer:
      headline: Only the server makes tokens as fast as they are used.
      text: >-
        The car’s CPU needs {gentle/Tegra CPU/pricesUs.ra.token} to make a token, so it replaces only
        {gentle/Tegra CPU/reserve.suppliedPerS} a second and would run dry after {gentle/Tegra CPU/runsDryAtS}. Its GPU is
        never idle between batches. In the long run the offline work sets the rate.
      notes: >-
        The server’s GPU makes its tokens in batches, so its line falls and rises again. Move “Commands” to find the
        highest rate that each processor can keep up.

claims:
  - text: In a short burst the server is on time, and neither of the Tegra’s processors is.
    if:
      - burst/Tegra CPU/onTimeRatio < 50%
      - burst/Tegra GPU/onTimeRatio = 0%
      - burst/Server CPU/onTimeRatio = 100%
      - burst/Server GPU/onTimeRatio = 100%
  - text: A command takes longer on the server’s GPU than on its CPU.
    if: burst/Server GPU/latencyUs.mean > burst/Server CPU/latencyUs.mean
  - text: In the longer run both of the server’s processors run dry.
    if: [convoy/Server CPU/runsDryAtS < convoy/durationS, convoy/Server GPU/runsDryAtS < convoy/durationS]
  - text: A GPU that makes only tokens has every command of that run on time, but would run dry later.
    if: [tokens/GPU for tokens/onTimeRatio = 100%, tokens/GPU for tokens/runsDryAtS > tokens/durationS]
  - text: At the lower rate even the Tegra’s CPU is on time, but only the server’s processors can keep it up.
    if:
      - gentle/Tegra CPU/onTimeRatio = 100%
      - gentle/Tegra CPU/runsDryAtS != none
      - gentle/Tegra GPU/runsDryAtS != none
      - gentle/Server CPU/runsDryAtS = none
      - gentle/Server GPU/runsDryAtS = none
