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
  gentle:
    preset: convoy
    scenario: { durationS: 2, commandsPerS: 500 }

steps:
  - title: A burst of commands
    show: burst
    text: >-
      A convoy’s leader signs {burst/commandsPerS} commands a second with RA, for {burst/durationS}, from a full pool of
      tokens. Each is due in {burst/deadlineMs}. Which of its four possible processors misses deadlines?
    choices:
      - { text: The car’s CPU (Tegra), if: burst/Tegra CPU/onTimeRatio < 100% }
      - { text: The car’s GPU (Tegra), if: burst/Tegra GPU/onTimeRatio < 100% }
      - { text: A server’s CPU, if: burst/Server CPU/onTimeRatio < 100% }
      - { text: A server’s GPU, if: burst/Server GPU/onTimeRatio < 100% }
      - { text: None }
    notes: >-
      RA signs by multiplying signatures that were made in advance, and uses up one precomputed token each time. The
      four processors’ times for each stage are the paper’s. The radio and the queues are simulated.
    answer:
      text: >-
        The Tegra’s CPU needs {burst/Tegra CPU/phasesUs.sign} for a signature, longer than the gap between commands, so
        only {burst/Tegra CPU/onTimeRatio} are on time. The GPU on the same chip needs {burst/Tegra GPU/phasesUs.sign},
        and is on time while its pool lasts.
      notes: >-
        So far, this is the paper’s good news. But the verdict names no winner, because it forecasts that every pool
        will run dry.

  - title: Why a GPU helps
    show: batch
    step: batch
    text: >-
      A token is an RSA signature, and no token depends on another. A GPU does not make one quickly. It makes very many
      at once, which suits a pool that is filled ahead of time.
    notes: >-
      The picture is of Sigscope’s own kernels, not the paper’s. The paper finds that small batches are quicker on the
      CPU. The convoy charges each message its share of a full batch, which flatters the GPU.

  - title: Keep it up a little longer
    show: convoy
    chart: 4
    text: >-
      The same {convoy/commandsPerS} commands a second now go on for {convoy/durationS}. The pool of
      {convoy/Tegra GPU/poolTokens} tokens is refilled in idle time, but the car’s GPU is hardly ever idle. It runs dry
      after {convoy/Tegra GPU/runsDryAtS}, and the server’s CPU after {convoy/Server CPU/runsDryAtS}, as the burst foretold.
    notes: >-
      The paper has the GPU refill the pool as it empties, and reports mean times over a fixed number of messages. That
      the refill falls behind is our conclusion, from the paper’s own stage times. The car’s CPU keeps much of its pool
      only because it signs so few.

  - title: Is the server’s GPU keeping up?
    show: convoy
    chart: 4
    text: >-
      The server’s GPU has {convoy/Server GPU/onTimeRatio} on time, but its pool shrinks until the commands stop. It needs
      {convoy/Server GPU/reserve.neededPerS} tokens a second and can make {convoy/Server GPU/reserve.suppliedPerS}, so it
      would run dry after {convoy/Server GPU/runsDryAtS}. A GPU raises the rate that can be kept up, and here not quite
      far enough.
    notes: Its line rises at the end only because the commands have stopped. Have the class check the forecast by hand.

  - title: Send fewer commands
    show: gentle
    chart: 4
    text: >-
      The leader slows from {convoy/commandsPerS} to {gentle/commandsPerS} commands a second, which even the car’s CPU
      can sign in time. Which processors can keep that up for good?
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
    notes: The car’s GPU signed six times as many in the burst. Ask what else it has to do for each command.
    answer:
      text: >-
        The car’s GPU needs {gentle/Tegra GPU/pricesUs.ra.token} to make a token, so it replaces only
        {gentle/Tegra GPU/reserve.suppliedPerS} a second and would run dry after {gentle/Tegra GPU/runsDryAtS}. In the
        long run the offline work sets the rate.
      notes: Move “Commands” to find the highest rate that each processor can keep up.

claims:
  - text: In a short burst the Tegra’s GPU is on time, and its CPU is not.
    if: [burst/Tegra GPU/onTimeRatio = 100%, burst/Tegra CPU/onTimeRatio < 50%]
  - text: The burst is enough to forecast that every pool will run dry.
    if:
      - burst/Tegra CPU/runsDryAtS != none
      - burst/Tegra GPU/runsDryAtS < convoy/durationS
      - burst/Server CPU/runsDryAtS < convoy/durationS
      - burst/Server GPU/runsDryAtS != none
  - text: In the longer run the Tegra’s GPU runs dry first, and then the server’s CPU.
    if: convoy/Tegra GPU/dryAtS < convoy/Server CPU/dryAtS
  - text: The server’s GPU has every command of that run on time, but would run dry later.
    if: [convoy/Server GPU/onTimeRatio = 100%, convoy/Server GPU/runsDryAtS > convoy/durationS]
  - text: At the lower rate even the Tegra’s CPU is on time, but only the server’s processors can keep it up.
    if:
      - gentle/Tegra CPU/onTimeRatio = 100%
      - gentle/Tegra CPU/runsDryAtS != none
      - gentle/Tegra GPU/runsDryAtS != none
      - gentle/Server CPU/runsDryAtS = none
      - gentle/Server GPU/runsDryAtS = none
