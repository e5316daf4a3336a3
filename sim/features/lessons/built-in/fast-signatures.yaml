version: 1
lesson: fast-signatures
name: Do we still need fast signatures?
summary: RA and LoMoS were made because ECDSA was too slow. Try it again on today’s devices, large and small.

runs:
  paper:
    preset: substation
    scenario: { durationS: 1, schemes: [ecdsa, ra, lomos] }
  pi:
    preset: substation
    scenario: { durationS: 1, device: raspberry-pi-4, schemes: [ecdsa, ra, lomos] }
  laptop:
    preset: substation
    scenario: { durationS: 1, device: apple-m3, schemes: [ecdsa, lomos] }
  small:
    preset: substation
    scenario: { durationS: 1, device: stm32h753, schemes: [ecdsa, ra, lomos] }
  samples:
    preset: substation-sv
    scenario:
      durationS: 0.3
      mergingUnits: 1
      device: raspberry-pi-4
      schemes:
        - ecdsa
        - id: ecdsa
          label: Two cores
          device: { name: Raspberry Pi 4 with two cores, base: raspberry-pi-4, cores: 2 }
  proofs:
    preset: substation-sv
    scenario:
      { durationS: 0.3, mergingUnits: 1, device: raspberry-pi-4, schemes: [{ id: lomos, height: 14 }] }

steps:
  - title: The case for fast signatures
    show: paper
    headline: On the paper’s board, ECDSA is late while RA and LoMoS are on time.
    text: >-
      A trip is due in {paper/deadlineMs}. On the LoMoS paper’s board, verifying ECDSA alone takes
      {paper/ecdsa/phasesUs.verify}. RA and LoMoS do most of their work in advance, and their slowest trips take
      {paper/ra/latencyUs.max} and {paper/lomos/latencyUs.max}.
    notes: >-
      The library matters as much as the chip. Choose the same board under OpenSSL from the list of devices, and ECDSA
      is on time.

  - title: A Raspberry Pi
    show: pi
    headline: Which signatures meet the deadline on a Raspberry Pi?
    text: The same relays now run on one core of a Raspberry Pi. Which of the three signatures meet the deadline?
    choices:
      - text: All three
        if: [pi/ecdsa/onTimeRatio = 100%, pi/ra/onTimeRatio = 100%, pi/lomos/onTimeRatio = 100%]
      - text: Still only RA and LoMoS
        if: [pi/ecdsa/onTimeRatio < 100%, pi/ra/onTimeRatio = 100%, pi/lomos/onTimeRatio = 100%]
      - { text: Fewer than those }
    notes: ECDSA’s verification time on this device is published. RA’s and LoMoS’s are estimated from its times for RSA and hashing.
    answer:
      headline: On a Raspberry Pi, even ECDSA is on time.
      text: >-
        ECDSA verifies in {pi/ecdsa/phasesUs.verify}, and its slowest trip takes {pi/ecdsa/latencyUs.max}. It adds
        {pi/ecdsa/authBytesPerMessage} to a message, where LoMoS adds {pi/lomos/authBytesPerMessage}. For trips on such
        a device, the standard signature is enough.
      notes: Ask what else speaks for ECDSA. It has standards, certified libraries and hardware behind it.

  - title: A laptop
    show: laptop
    headline: Which trip is verified sooner on a laptop?
    text: >-
      On a recent laptop, LoMoS still takes much less time to verify than ECDSA does. The links carry {laptop/linkMbps}.
      Which trip is verified sooner?
    choices:
      - { text: ECDSA’s, if: laptop/ecdsa/latencyUs.mean is lowest }
      - { text: LoMoS’s }
    notes: Ask which part of the latency a faster processor cannot shorten.
    answer:
      headline: On a laptop ECDSA is the quicker, because LoMoS sends more bytes.
      text: >-
        ECDSA’s takes {laptop/ecdsa/latencyUs.mean} and LoMoS’s {laptop/lomos/latencyUs.mean}, of which
        {laptop/lomos/phasesUs.network} is in the network. LoMoS trades computing for bytes, and here computing is cheap.
      notes: Move “Link speed” to find where LoMoS is ahead again.

  - title: A microcontroller
    show: small
    headline: Which signatures meet the deadline on a microcontroller?
    text: >-
      Many devices are much smaller. The relays now run on a fast microcontroller. Which signatures meet
      the deadline on every trip?
    choices:
      - { text: RA and LoMoS, if: [small/ra/onTimeRatio = 100%, small/lomos/onTimeRatio = 100%] }
      - { text: Only LoMoS, if: [small/ra/onTimeRatio < 100%, small/lomos/onTimeRatio = 100%] }
      - text: None
        if: [small/ecdsa/onTimeRatio < 100%, small/ra/onTimeRatio < 100%, small/lomos/onTimeRatio < 100%]
    notes: The published times are for software alone. A chip’s own engine for hashes or curves would change them.
    answer:
      headline: On a microcontroller, none of them is always on time.
      text: >-
        ECDSA needs {small/ecdsa/phasesUs.verify} to verify, and RA {small/ra/phasesUs.verify}. Only LoMoS comes near,
        with {small/lomos/onTimeRatio} on time. Here even the fast signatures are hardly fast enough.
      notes: >-
        LoMoS’s time is estimated from the chip’s hashing, and misses by less than such an estimate can be off. Add
        Group HMAC to see why such devices use a shared key.

  - title: Thousands of messages a second
    show: samples
    headline: To keep up with samples, ECDSA needs a second core.
    text: >-
      Back on the Raspberry Pi, a merging unit sends thousands of samples a second, each signed. One core cannot verify
      ECDSA that often, and has {samples/ECDSA/onTimeRatio} on time. LoMoS has {proofs/lomos/onTimeRatio}, as a whole
      sample needs a huge proof. What helps is a second core, which gives ECDSA {samples/Two cores/onTimeRatio}.
    notes: >-
      So fast signatures still matter for trips on slow devices. More cores raise the rate that a device can keep up, but no single check gets quicker, so they would not save
      the microcontroller. The study of this name in Explore maps the devices against the rate of faults.

claims:
  - text: On the paper’s board ECDSA is late, while RA and LoMoS are on time.
    if: [paper/ecdsa/onTimeRatio = 0%, paper/ra/onTimeRatio = 100%, paper/lomos/onTimeRatio = 100%]
  - text: On a Raspberry Pi 4 ECDSA is on time.
    if: pi/ecdsa/onTimeRatio = 100%
  - text: On the laptop LoMoS verifies faster, but its trips take longer.
    if:
      - laptop/lomos/phasesUs.verify < laptop/ecdsa/phasesUs.verify
      - laptop/ecdsa/latencyUs.mean is lowest
  - text: On the microcontroller only LoMoS comes near the deadline.
    if:
      - small/ecdsa/onTimeRatio = 0%
      - small/ra/onTimeRatio = 0%
      - small/lomos/onTimeRatio > 50%
      - small/lomos/onTimeRatio < 100%
  - text: With samples, only ECDSA on two cores keeps up.
    if:
      - samples/ECDSA/onTimeRatio < 50%
      - samples/Two cores/onTimeRatio = 100%
      - samples/Two cores/runsDryAtS = none
      - proofs/lomos/onTimeRatio < 50%
