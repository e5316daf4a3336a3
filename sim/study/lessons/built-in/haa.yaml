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
  small-pool:
    preset: convoy
    scenario:
      durationS: 3
      schemes:
        - { id: ra, label: Server GPU, coverage: whole, poolTokens: 256, devices: { leader: tesla-k40c } }

steps:
  - title: A burst of commands
    show: burst
    text: >-
      A convoy’s leader signs {burst/commandsPerS} commands a second with RA, for {burst/durationS}, from a full pool of
      tokens. Each is due in {burst/deadlineMs}. Which of its four possible processors falls behind?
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
        and just keeps up.
      notes: So far, this is the paper’s good news.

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
      The same {convoy/commandsPerS} commands a second now go on for {convoy/durationS}. The pool holds
      {convoy/Tegra GPU/poolTokens} tokens, and is refilled in idle time. Which processors have every command on time?
    choices:
      - { text: The car’s CPU (Tegra), if: convoy/Tegra CPU/onTimeRatio = 100% }
      - { text: The car’s GPU (Tegra), if: convoy/Tegra GPU/onTimeRatio = 100% }
      - { text: A server’s CPU, if: convoy/Server CPU/onTimeRatio = 100% }
      - { text: A server’s GPU, if: convoy/Server GPU/onTimeRatio = 100% }
      - { text: None }
    notes: More than one may be right. Ask how much idle time the car’s GPU had in the burst.
    answer:
      text: >-
        The car’s GPU is too busy signing to refill, and runs dry after about {convoy/Tegra GPU/dryAtS}. The server’s
        CPU follows at {convoy/Server CPU/dryAtS}. The server’s GPU has {convoy/Server GPU/onTimeRatio} on time.
      notes: >-
        The paper has the GPU refill the pool as it empties, and reports mean times over a fixed number of messages. That
        the refill falls behind is our conclusion, from the paper’s own stage times. The car’s CPU keeps most of its pool only because it signs so few.

  - title: Is the winner really keeping up?
    show: small-pool
    chart: 4
    text: >-
      If the server’s GPU makes tokens as fast as it uses them, the size of its pool cannot matter. Give it
      {small-pool/Server GPU/poolTokens} tokens, and {small-pool/durationS} of the same commands. What happens?
    choices:
      - { text: The pool holds, if: small-pool/Server GPU/dryAtS = none }
      - { text: The pool runs dry, if: small-pool/Server GPU/dryAtS != none }
    notes: Go back a step, and let the class look closely at the top line.
    answer:
      text: >-
        It runs dry after about {small-pool/Server GPU/dryAtS}. It was losing ground all along, and the large pool hid
        that. A GPU raises the rate that can be kept up, and here not quite far enough.
      notes: >-
        Commands now wait for tokens, a little longer each, and the slowest takes {small-pool/Server GPU/latencyUs.max}.
        Have the class scale the time to run dry up to the paper’s pool of {convoy/Server GPU/poolTokens}. Then lower the command
        rate until the line is level.

claims:
  - text: In a short burst the Tegra’s GPU keeps up, and its CPU does not.
    if: [burst/Tegra GPU/onTimeRatio = 100%, burst/Tegra CPU/onTimeRatio < 50%]
  - text: In the longer run the Tegra’s GPU runs dry first, and then the server’s CPU.
    if: convoy/Tegra GPU/dryAtS < convoy/Server CPU/dryAtS
  - text: The server’s GPU has every command of that run on time.
    if: convoy/Server GPU/onTimeRatio = 100%
  - text: With a small pool, it too runs dry.
    if: small-pool/Server GPU/dryAtS != none
