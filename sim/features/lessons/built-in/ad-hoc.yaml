version: 1
lesson: ad-hoc
name: Sign once, verify at every hop
summary: In an ad hoc network every relay checks the sender’s signature. Which scheme is faster depends on the route.
source: The paper on RSA and ECDSA signatures in multi-hop ad hoc networks

runs:
  short:
    preset: adhoc-path
    scenario:
      hops: 2
      protocol: sprite
      relaysVerify: true
      routing: static
      device: zaurus
      warmupS: 0
      packetsPerS: 2
      payloadBytes: 64
      # The paper pairs these sizes as equally strong.
      schemes: &rivals
        - { id: ecdsa-binary, label: ECDSA, poolTokens: 0 }
        - { id: rsa, modulusBits: 1024 }
  long:
    preset: adhoc-path
    scenario:
      hops: 10
      protocol: sprite
      relaysVerify: true
      routing: static
      device: zaurus
      warmupS: 0
      packetsPerS: 2
      payloadBytes: 64
      schemes: *rivals
  tinker:
    preset: adhoc-path
    scenario:
      hops: 4
      protocol: sprite
      relaysVerify: true
      routing: static
      device: zaurus
      warmupS: 0
      packetsPerS: 2
      payloadBytes: 64
      schemes: *rivals
  thrifty:
    preset: adhoc-path
    scenario:
      hops: 3
      protocol: sprite
      relaysVerify: true
      routing: static
      device: zaurus
      warmupS: 0
      packetsPerS: 2
      payloadBytes: 64
      signEvery: 2
      schemes: [{ id: ecdsa-binary, label: ECDSA, poolTokens: 0 }]
      interventions: [{ atS: 2.6, kind: forge }]

steps:
  - title: A short route
    show: short
    headline: Which signature is quicker over {short/hops} hops?
    text: >-
      Handheld computers are paid to relay each other’s packets, so each relay verifies who sent them. The route has
      {short/hops} hops. At equal strength, which signature gets a packet there sooner?
    choices:
      - { text: ECDSA, if: short/ECDSA/latencyUs.mean is lowest }
      - { text: RSA, if: short/RSA/latencyUs.mean is lowest }
    notes: >-
      The times to sign and verify are the paper’s, on a PDA of its day and with keys that are too short for ours. That
      is why the chart calls both too weak. The radio is simulated. The usual advice for small devices is elliptic curves.
    answer:
      headline: On a short route ECDSA is quicker, because RSA signs slowly.
      text: >-
        ECDSA takes {short/ECDSA/latencyUs.mean}, and RSA {short/RSA/latencyUs.mean}, of which
        {short/RSA/phasesUs.sign} is signing. The radio hardly matters, at {short/RSA/phasesUs.network}.
      notes: Point out which part of each bar is the long one.

  - title: A long route
    show: long
    headline: Which signature is quicker over {long/hops} hops?
    text: The devices and keys stay the same, and the route grows to {long/hops} hops. Which is sooner now?
    choices:
      - { text: ECDSA, if: long/ECDSA/latencyUs.mean is lowest }
      - { text: RSA, if: long/RSA/latencyUs.mean is lowest }
    notes: Ask how often a packet is signed, and how often it is verified.
    answer:
      headline: On a long route RSA is quicker, because every hop verifies.
      text: >-
        A packet is signed once, but verified at every hop. That adds up to {long/ECDSA/phasesUs.verify} for ECDSA and
        {long/RSA/phasesUs.verify} for RSA, so RSA arrives in {long/RSA/latencyUs.mean} and ECDSA in
        {long/ECDSA/latencyUs.mean}.
      notes: There is no faster scheme as such. There is only a faster scheme for a pattern of use.

  - title: Whose battery pays?
    show: long
    chart: 3
    headline: RSA loads the sender, and ECDSA loads the relays.
    text: >-
      Over {long/RSA/sent} packets, the RSA sender works for {long/RSA/cpuMs.0} and a relay for {long/RSA/cpuMs.1}.
      Under ECDSA the sender works for {long/ECDSA/cpuMs.0} and a relay for {long/ECDSA/cpuMs.1}. RSA puts the cost on
      the one who wants the packet sent.
    notes: >-
      The dark bar is the mean over all nodes, which is the paper’s measure. The pale one is the busiest node: the
      sender under RSA, and a relay under ECDSA. A relay that is drained by other people’s traffic will switch itself off.

  - title: Find the crossing
    show: tinker
    headline: At how many hops does RSA overtake ECDSA?
    text: >-
      Raise “Hops” until RSA overtakes ECDSA. At {tinker/hops} hops ECDSA takes {tinker/ECDSA/latencyUs.mean}, and RSA
      {tinker/RSA/latencyUs.mean}.
    notes: >-
      Let the class work it out first, from one signing and one verification for each hop. Longer keys move the crossing
      far out, because RSA’s signing grows fastest. So the paper goes on to simulate how long routes are.

  - title: Sign less often
    show: thrifty
    playheadS: 2.599
    headline: What becomes of a false packet among unsigned ones?
    text: >-
      To save work, the sender signs only one packet in {thrifty/signEvery}. An outsider with no key slips in a false
      packet, made to look like the unsigned one before it. What becomes of it?
    choices:
      - { text: It is refused, if: thrifty/ECDSA/forged.accepted = 0 }
      - { text: It is delivered, if: thrifty/ECDSA/forged.accepted > 0 }
    notes: The paper proposes this saving for voice and video. A flow is stopped only after too many unsigned packets.
    answer:
      headline: If only some packets are signed, a false one is delivered.
      text: >-
        It is delivered, since there is no signature to check. Signing now and then shows who pays for a flow. It does
        not show who wrote each packet.
      notes: >-
        The paper knows this, and judges a few free packets not worth an attacker’s effort. For data that must not be
        altered, it signs every packet.

claims:
  - text: ECDSA is the quicker on the short route.
    if: short/ECDSA/latencyUs.mean is lowest
  - text: RSA is the quicker on the long route.
    if: long/RSA/latencyUs.mean is lowest
  - text: RSA costs the sender more than ECDSA does, and a relay less.
    if: [long/RSA/cpuMs.0 > long/ECDSA/cpuMs.0, long/RSA/cpuMs.1 < long/ECDSA/cpuMs.1]
  - text: A false packet passes among the unsigned ones.
    if: thrifty/ECDSA/forged.accepted > 0
