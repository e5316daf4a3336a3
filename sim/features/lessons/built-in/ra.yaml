version: 1
lesson: ra
name: Sign before you know the message
summary: Rapid Authentication signs the parts of a command in advance, and only multiplies them when it is urgent.
source: Yavuz’s paper on Rapid Authentication (RA), IEEE TIFS, 2014

runs:
  # In the first two runs the laptop, the key sizes and RA's few fields are the paper's.
  rivals:
    preset: substation
    scenario:
      device: core-i7-q720
      deadlineMs: 1
      durationS: 2
      faultsPerS: 5
      schemes:
        - &rsa { id: rsa, modulusBits: 1024, exponent: 3 }
        - &ecdsa { id: ecdsa, curve: secp160r1 }
  race:
    preset: substation
    scenario:
      device: core-i7-q720
      deadlineMs: 1
      durationS: 2
      faultsPerS: 5
      gooseBits: 40
      schemes:
        - *rsa
        - *ecdsa
        - { id: ra, label: 'RA, essential', coverage: essential, modulusBits: 1024, exponent: 3 }
  toy: { inside: ra, toy: true }
  reused: { attack: token-reuse, scheme: ra, defence: off }
  fresh: { attack: token-reuse, scheme: ra, defence: on }
  altered:
    preset: substation
    scenario:
      durationS: 1
      schemes:
        - &essential { id: ra, label: 'RA, essential', coverage: essential }
        - &whole { id: ra, label: Default RA }
      interventions: [{ atS: 0.2, kind: tamper, field: high-counter, bay: 1 }]
  split: { inside: template }
  covering:
    preset: substation
    scenario:
      durationS: 1
      schemes: [*essential, { id: ra, label: Hashed RA, coverage: hashed }, *whole]

steps:
  - title: Two standard signatures
    show: rivals
    headline: Can RSA or ECDSA meet a deadline of {rivals/deadlineMs}?
    text: >-
      A command must be signed, sent and verified within {rivals/deadlineMs}. RSA is quick to verify. ECDSA, with
      precomputation, is quick to sign. Which of them makes it?
    choices:
      - { text: RSA, if: rivals/rsa/onTimeRatio > 50% }
      - { text: ECDSA, if: rivals/ecdsa/onTimeRatio > 50% }
      - { text: Neither }
    notes: >-
      The signing and verifying times are those that the paper measured on its laptop, with keys that are too short for
      today. That is why the chart calls them too weak. The network and the queues are simulated.
    answer:
      headline: RSA signs too slowly, and ECDSA verifies too slowly.
      text: >-
        RSA needs {rivals/rsa/phasesUs.sign} to sign, and ECDSA needs {rivals/ecdsa/phasesUs.verify} to verify. Each is
        slow at one end, and a deadline counts both.
      notes: Ask which half of RSA is worth keeping, and when the other half could be done instead.

  - title: Commands are predictable
    show: toy
    step: lookup
    headline: RA only looks its signatures up.
    text: >-
      A command has few fields, and each has few values. RA signs every value with RSA in advance. When a command comes,
      its signatures are only looked up.
    notes: The numbers are small enough to check by hand. The left arrow shows how the tables and the pool were made.

  - title: Multiply the signatures
    show: toy
    step: product
    headline: To sign is to multiply.
    text: >-
      The product of RSA signatures is a signature of the product. So signing is a few multiplications, with a one-time
      token as one more factor.
    notes: Have the class check one multiplication. Promise to come back to the token.

  - title: Verify as in plain RSA
    show: toy
    step: power
    headline: To verify, raise to a small power.
    text: >-
      The receiver multiplies the hashes of the fields, raises the signature to the small public exponent, and compares.
      Change a letter under “Arrives as”, and the two sides part.
    notes: With toy numbers a change passes now and then by chance. With real ones it does not.

  - title: RA joins the race
    show: race
    headline: At which end is RA the fastest of the three?
    text: >-
      RA now runs beside RSA and ECDSA, on the same laptop. As in its paper, it signs only a few fields: here the
      {race/ra/coveredBits} bits that seem essential. At which end is it the fastest of the three?
    choices:
      - { text: Signing, if: race/ra/phasesUs.sign is lowest }
      - { text: Verifying, if: race/ra/phasesUs.verify is lowest }
      - { text: Both, if: [race/ra/phasesUs.sign is lowest, race/ra/phasesUs.verify is lowest] }
      - { text: Neither }
    notes: Most will say signing, after the last three steps.
    answer:
      headline: RA is fastest at neither end, and the only one on time.
      text: >-
        RA signs in {race/ra/phasesUs.sign}, behind ECDSA’s {race/ecdsa/phasesUs.sign}, and verifies in
        {race/ra/phasesUs.verify}, behind RSA’s {race/rsa/phasesUs.verify}. It is the quickest because it has no slow end:
        {race/ra/latencyUs.mean}, with the network.
      notes: >-
        This is the paper’s point. Benchmarks of signing alone, or of verifying alone, would both pass RA over. The race
        is not quite fair, since RSA and ECDSA sign the whole message. Promise to come back to that.

  - title: Is the token needed?
    show: reused
    step: 1
    headline: Does a token that is used twice allow a forgery?
    text: >-
      Tokens are costly, so a thrifty RA sender uses one of them twice. An eavesdropper hears both commands, and a later
      one. Can it forge a command that was never sent?
    choices:
      - { text: 'Yes', if: reused/forged = true }
      - { text: 'No, not without the private key', if: reused/forged = false }
    notes: 'A hint: what can be multiplied can be divided.'
    answer:
      step: 2
      headline: Dividing two signatures cancels the token that they share.
      text: >-
        It can. Dividing the two signatures cancels the token, and all else that they share. What is left, q, turns one
        bay into the other.
      notes: Dividing modulo n needs no secret.

  - title: The forgery
    show: reused
    step: last
    headline: One reused token is enough to forge a command.
    text: >-
      The eavesdropper multiplies a later signature by q, and the ordinary verifier accepts a command that was never
      sent.
    notes: One slip is enough, because q works again on every later command for that bay.

  - title: One token for each message
    show: fresh
    step: last
    headline: With a fresh token for each message, the forgery fails.
    text: >-
      With fresh tokens nothing cancels, and the same attack fails. But each token costs a whole RSA signature. RA has
      not removed the slow step; it has moved it ahead of the deadline.
    notes: The lesson “When precomputation runs dry” starts here.

  - title: The bits that were left out
    show: altered
    lane: 1
    playheadS: 0.1999
    headline: What follows if one unsigned bit is flipped?
    text: >-
      RA with today’s keys signs {altered/RA, essential/coveredBits} essential bits: the state, and the low bits of
      two counters. An intruder with no key flips a high bit of the event counter, in one message. What follows?
    choices:
      - text: It is refused
        if: altered/RA, essential/tampered.accepted = 0
      - text: It passes, and does no harm
        if:
          - altered/RA, essential/tampered.accepted > 0
          - altered/RA, essential/outcomes.rejected = 0
      - text: It passes, and real trips are refused
        if:
          - altered/RA, essential/tampered.accepted > 0
          - altered/RA, essential/outcomes.rejected > 0
    notes: >-
      The state is signed, so the intruder cannot make a false trip. Ask what a receiver uses the counter for. The
      relays are now embedded boards, and RA’s times on them are estimated.
    answer:
      headline: One flipped bit makes the station refuse real trips.
      text: >-
        That relay’s later messages all look old, and {altered/RA, essential/outcomes.rejected} of the station’s
        {altered/RA, essential/expected} deliveries are refused. The second lane covers every bit, and loses only
        the altered message.
      notes: >-
        It is hard to know beforehand which bits are essential. So a lane that leaves any out never wins a race here.

  - title: A template and a code
    show: split
    step: form
    headline: Only the bits that change are signed online.
    text: >-
      Most of a trip is the same as the last one. RA signs that part, the template, in advance, as one more entry of its
      table. The few bytes that change are the code, and are looked up as before. Together they are the whole message.
    notes: >-
      The receiver splits what arrives in the same way, and checks both parts. A message that fits no ready template is
      sent in the long form, in which RA signs each byte of its hash.

  - title: The price of covering everything
    show: covering
    headline: Which way of covering every bit meets the deadline?
    text: >-
      There are two ways to cover every bit. RA can sign each byte of the message’s hash, or a template and a code. On
      the relays’ board, which of them has every trip verified within {covering/deadlineMs}?
    choices:
      - text: Both
        if:
          - covering/Hashed RA/onTimeRatio = 100%
          - covering/Default RA/onTimeRatio = 100%
      - text: Only the hash
        if:
          - covering/Hashed RA/onTimeRatio = 100%
          - covering/Default RA/onTimeRatio < 100%
      - text: Only the template
        if:
          - covering/Hashed RA/onTimeRatio < 100%
          - covering/Default RA/onTimeRatio = 100%
      - { text: Neither }
    notes: Each field is one more multiplication at each end. Have the class count the fields.
    answer:
      headline: A template and a code cover every bit, and are on time.
      text: >-
        The hash takes {covering/Hashed RA/latencyUs.mean} on average. The template and code take
        {covering/Default RA/latencyUs.mean}, against {covering/RA, essential/latencyUs.mean} for the essential
        bits alone, and leave nothing unsigned.
      notes: The template and the code are Sigscope’s design, not the paper’s. They are how RA runs here by default.

claims:
  - text: RSA and ECDSA both miss the deadline on every command.
    if: [rivals/rsa/outcomes.onTime = 0, rivals/ecdsa/outcomes.onTime = 0]
  - text: RA signs more slowly than ECDSA, and verifies more slowly than RSA.
    if: [race/ra/phasesUs.sign > race/ecdsa/phasesUs.sign, race/ra/phasesUs.verify > race/rsa/phasesUs.verify]
  - text: RA is the quickest from end to end, and always on time.
    if: [race/ra/latencyUs.mean is lowest, race/ra/onTimeRatio = 100%]
  - text: A token that is used twice lets a forgery through.
    if: reused/forged = true
  - text: Fresh tokens stop it.
    if: fresh/forged = false
  - text: With essential bits, one altered counter passes, and genuine messages are then refused as old.
    if:
      - altered/RA, essential/tampered.accepted > 0
      - altered/RA, essential/causes.0.cause = replay
  - text: With a template and a code the altered message is refused, and every other is on time.
    if:
      - altered/Default RA/tampered.sent > 0
      - altered/Default RA/tampered.accepted = 0
      - altered/Default RA/onTimeRatio = 100%
  - text: Signing the hash misses deadlines. A template and a code cover as much, and win.
    if:
      - covering/Hashed RA/onTimeRatio < 100%
      - covering/Default RA/coveredBits = all
      - covering/Default RA/wins = true
