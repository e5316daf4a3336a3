version: 1
lesson: post-quantum
name: What post-quantum sizes do
summary: Signatures that resist a quantum computer are large. Send them down a cable, and then over the air.

runs:
  classical: { inside: ecdsa }
  lattice: { inside: ml-dsa }
  cable:
    preset: substation
    scenario: { durationS: 1, faultsPerS: 5, schemes: [ecdsa, ml-dsa] }
  offline:
    preset: substation
    scenario:
      durationS: 1
      schemes: [ml-dsa, { id: lomos, label: LoMoS over ML-DSA, base: ml-dsa }]
  road:
    preset: highway
    scenario:
      vehicles: 24
      lengthM: 400
      durationS: 1
      brakesPerS: 0
      deviceSpeed: 100
      rateMbps: 6
      schemes: [ecdsa, falcon, ml-dsa]
  faster-chips:
    preset: highway
    scenario:
      vehicles: 24
      lengthM: 400
      durationS: 1
      brakesPerS: 0
      deviceSpeed: 1000
      rateMbps: 6
      schemes: [ecdsa, falcon, ml-dsa]
  faster-radio:
    preset: highway
    scenario:
      vehicles: 24
      lengthM: 400
      durationS: 1
      brakesPerS: 0
      deviceSpeed: 100
      rateMbps: 27
      schemes: [ecdsa, falcon, ml-dsa]
  hybrid:
    preset: pq-v2v
    scenario: { vehicles: 36, durationS: 1 }

steps:
  - title: The same promise, in more bytes
    show: lattice
    step: bytes
    headline: An ML-DSA signature has {lattice/authBytes}.
    text: >-
      A large quantum computer would break RSA and ECDSA. ML-DSA is a standard that is meant to replace them. Its
      signature has {lattice/authBytes}, where ECDSA’s has {classical/authBytes}.
    notes: This is a real signature. Its public key is large too, and travels in a certificate that has another such signature.

  - title: On a cable
    show: cable
    headline: How long does the larger signature spend on a fast cable?
    text: >-
      A substation with links of {cable/linkMbps} changes from ECDSA’s {classical/authBytes} to ML-DSA’s
      {lattice/authBytes}. A trip spent {cable/ecdsa/phasesUs.network} in the network. How long does it spend there now?
    choices:
      - { text: Under a fifth of a millisecond, if: cable/ml-dsa/phasesUs.network < 0.2 ms }
      - {
          text: Between that and a millisecond,
          if: [cable/ml-dsa/phasesUs.network >= 0.2 ms, cable/ml-dsa/phasesUs.network < 1 ms],
        }
      - { text: Longer, if: cable/ml-dsa/phasesUs.network >= 1 ms }
    notes: Scaling the time by the size is the natural mistake. Most of it is fixed delay in stacks and switches.
    answer:
      headline: On a fast cable, ML-DSA is late from computing, not from its size.
      text: >-
        It spends {cable/ml-dsa/phasesUs.network} there. Signing and verifying, at an estimated
        {cable/ml-dsa/phasesUs.sign} and {cable/ml-dsa/phasesUs.verify}, matter far more. On a fast cable, size is not
        the problem.
      notes: >-
        ML-DSA’s times on this board are scaled from ECDSA’s, not published, so do not lean on which of the two is
        quicker.

  - title: Sign before the trip
    show: offline
    headline: Is LoMoS on time if ML-DSA signs its roots?
    text: >-
      ML-DSA is far too slow for {offline/deadlineMs}. LoMoS signs messages with hashes alone, so it is post-quantum if
      ML-DSA signs the roots of its trees. What share of its messages is then on time?
    choices:
      - { text: All, if: offline/LoMoS over ML-DSA/onTimeRatio = 100% }
      - text: All but those after a new root
        if: [offline/LoMoS over ML-DSA/onTimeRatio >= 50%, offline/LoMoS over ML-DSA/onTimeRatio < 100%]
      - { text: Less than half, if: offline/LoMoS over ML-DSA/onTimeRatio < 50% }
    notes: Ask when a root is signed, and when it is checked.
    answer:
      headline: LoMoS over ML-DSA is post-quantum, and always on time.
      text: >-
        It is {offline/LoMoS over ML-DSA/onTimeRatio}, and the slowest takes {offline/LoMoS over ML-DSA/latencyUs.max}.
        Roots are signed and checked before their trees are used, so no trip waits for ML-DSA. The price is a proof that
        is longer still than ML-DSA’s signature, which a cable can afford.
      notes: >-
        The relays must have time to spare for new roots. Choose a microcontroller, or SLH-DSA as “Root signature”, and
        the deadline is missed again.

  - title: On the road
    show: road
    chart: 3
    headline: How many of ML-DSA’s messages are in time over the air?
    text: >-
      {road/vehicles} cars share one radio channel of {road/rateMbps}, and each signs {road/beaconsPerS} messages a
      second on a fast chip. With ECDSA, {road/ecdsa/onTimeRatio} are verified in time. How many are with ML-DSA?
    choices:
      - { text: Nearly as many, if: road/ml-dsa/onTimeRatio >= 85% }
      - { text: More than half, if: [road/ml-dsa/onTimeRatio >= 50%, road/ml-dsa/onTimeRatio < 85%] }
      - { text: Less than half, if: road/ml-dsa/onTimeRatio < 50% }
    notes: The processors are {road/deviceSpeed} times as fast as their profile says, so that only size is left to matter.
    answer:
      headline: Large signatures fill the radio channel, and most messages are lost.
      text: >-
        Only {road/ml-dsa/onTimeRatio}. The channel is busy {road/ml-dsa/channelLoad} of the time instead of
        {road/ecdsa/channelLoad}, and frames collide. A message takes several, and losing one loses it all. Every
        fifth also carries a certificate of {road/ml-dsa/certificate.bytes} bytes. Falcon, which is smaller,
        manages {road/falcon/onTimeRatio}.
      notes: >-
        Broadcasts are not acknowledged or sent again. Certificates are lost too, and then even the messages that arrive
        cannot be verified.

  - title: Buy faster chips
    show: faster-chips
    headline: Do faster chips help ML-DSA on the road?
    text: >-
      On the same road, the cars’ processors now go from {road/deviceSpeed} to {faster-chips/deviceSpeed} times the
      usual speed. What share of ML-DSA’s messages is verified in time?
    choices:
      - { text: Nearly all, if: faster-chips/ml-dsa/onTimeRatio >= 85% }
      - text: More than half
        if: [faster-chips/ml-dsa/onTimeRatio >= 50%, faster-chips/ml-dsa/onTimeRatio < 85%]
      - { text: Less than half, if: faster-chips/ml-dsa/onTimeRatio < 50% }
    notes: Waiting for better hardware has cured slow cryptography before.
    answer:
      headline: Faster chips change nothing, because the messages do not arrive.
      text: >-
        It is {faster-chips/ml-dsa/onTimeRatio}. Verifying takes {faster-chips/ml-dsa/phasesUs.verify}, and the radio
        {faster-chips/ml-dsa/phasesUs.network}. No processor can verify a message that did not arrive.
      notes: Chips get faster every year, and the spectrum does not grow.

  - title: Use less of the air
    show: faster-radio
    chart: 3
    headline: A faster radio clears the channel, and most messages are in time.
    text: >-
      At {faster-radio/rateMbps} each frame is shorter, and ML-DSA has {faster-radio/ml-dsa/onTimeRatio} in time. What
      helps is less time on the air: a faster radio, fewer messages, or a smaller signature.
    notes: >-
      A real radio reaches less far at a higher rate, and this run keeps the range the same. Raise “Vehicles” to fill
      the channel again.

  - title: Protect the certificate first
    show: hybrid
    lane: 2
    headline: Which hybrids are nearly always in time?
    text: >-
      Cars change their keys within minutes. So in a hybrid design, messages keep ECDSA and only the certificate gains a
      post-quantum signature. With {hybrid/vehicles} cars at {hybrid/rateMbps}, which hybrids are nearly always in time?
    choices:
      - { text: Both, if: [hybrid/Falcon hybrid/onTimeRatio >= 90%, hybrid/ML-DSA hybrid/onTimeRatio >= 90%] }
      - text: Only the one with Falcon
        if: [hybrid/Falcon hybrid/onTimeRatio >= 90%, hybrid/ML-DSA hybrid/onTimeRatio < 90%]
      - {
          text: Neither,
          if: [hybrid/Falcon hybrid/onTimeRatio < 90%, hybrid/ML-DSA hybrid/onTimeRatio < 90%],
        }
    notes: This is the design of Twardokus, Bindel, Rahbari and McCarthy. It assumes that breaking a key takes longer than a car keeps it.
    answer:
      headline: Only the hybrid with Falcon’s small certificate is nearly always in time.
      text: >-
        With Falcon’s certificate of {hybrid/Falcon hybrid/certificate.bytes} bytes, {hybrid/Falcon hybrid/onTimeRatio}
        are in time. ML-DSA’s has {hybrid/ML-DSA hybrid/certificate.bytes} and is cut into fragments, and it has
        {hybrid/ML-DSA hybrid/onTimeRatio} in time. Signing every message with Falcon loses most of them.
      notes: In Explore, the study “Post-quantum vehicles” finds how many cars each design supports, beside the paper’s counts.

claims:
  - text: ML-DSA’s signature is larger than an Ethernet frame.
    if: lattice/authBytes > 1500
  - text: On the cable, the network takes less of its time than verifying does.
    if: [cable/ml-dsa/phasesUs.network < 0.2 ms, cable/ml-dsa/phasesUs.network < cable/ml-dsa/phasesUs.verify]
  - text: LoMoS over ML-DSA meets the deadline that ML-DSA misses, with more bytes and a post-quantum certificate.
    if:
      - offline/LoMoS over ML-DSA/onTimeRatio = 100%
      - offline/LoMoS over ML-DSA/runsDryAtS = none
      - offline/LoMoS over ML-DSA/certificate.issuer = ml-dsa
      - offline/LoMoS over ML-DSA/authBytesPerMessage > offline/ML-DSA/authBytesPerMessage
      - offline/ML-DSA/onTimeRatio = 0%
  - text: On the road, ECDSA has most messages in time, and ML-DSA loses most, chiefly to collisions.
    if: [road/ecdsa/onTimeRatio > 90%, road/ml-dsa/onTimeRatio < 50%, road/ml-dsa/causes.0.cause = collision]
  - text: Faster processors do not mend that.
    if: faster-chips/ml-dsa/onTimeRatio < 50%
  - text: A faster radio mostly does.
    if: faster-radio/ml-dsa/onTimeRatio > 80%
  - text: ML-DSA’s certificates are signed with ML-DSA too.
    if: road/ml-dsa/certificate.issuer = ml-dsa
  - text: A hybrid certificate costs far less than a post-quantum signature on every message.
    if: [hybrid/Falcon hybrid/onTimeRatio > 90%, hybrid/Falcon/onTimeRatio < 50%]
