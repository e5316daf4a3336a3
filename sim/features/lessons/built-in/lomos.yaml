version: 1
lesson: lomos
name: A signature with nothing to compute
summary: LoMoS signs by revealing secrets that were committed to in advance, and pays for its speed in bytes.
source: Esiner and others, LoMoS, IEEE Transactions on Smart Grid, 2022

runs:
  race:
    preset: substation
    scenario: { durationS: 2, schemes: [ecdsa, lomos] }
  proof: { inside: lomos }
  no-breaks: { attack: cut-and-join, scheme: two-leaf, defence: off }
  breaks: { attack: cut-and-join, scheme: lomos, defence: on }
  uncovered: { attack: tamper, scheme: lomos, defence: off }
  covered: { attack: tamper, scheme: lomos, defence: on }
  covering:
    preset: substation
    scenario:
      durationS: 1
      faultsPerS: 5
      schemes:
        - { id: lomos, label: 'LoMoS, essential', coverage: essential }
        - { id: lomos, label: Hashed LoMoS, coverage: hashed }
        - { id: lomos, label: Default LoMoS }
  slow-link:
    preset: substation
    scenario: { durationS: 2, linkMbps: 10, schemes: [ecdsa, lomos] }

steps:
  - title: Small or large?
    show: race
    headline: Is a small signature verified sooner than a large proof?
    text: >-
      A trip is due in {race/deadlineMs}, over links of {race/linkMbps}. An ECDSA signature has
      {race/ecdsa/authBytesPerMessage}. A LoMoS proof has {race/lomos/authBytesPerMessage}, and needs
      {race/lomos/framesPerMessage} frames. Which trip is verified sooner?
    choices:
      - { text: ECDSA’s, if: race/ecdsa/latencyUs.mean is lowest }
      - { text: LoMoS’s, if: race/lomos/latencyUs.mean is lowest }
    notes: >-
      The relays are the paper’s embedded board. ECDSA’s times are published, and LoMoS’s are estimated from published
      times for fewer bits. The network and queues are simulated. Both schemes cover the whole trip.
    answer:
      headline: The large proof is verified first, because it needs little arithmetic.
      text: >-
        LoMoS takes {race/lomos/latencyUs.mean}, of which signing is {race/lomos/phasesUs.sign}. ECDSA needs
        {race/ecdsa/phasesUs.verify} just to verify. On this link, bytes are cheaper than arithmetic.
      notes: Precomputation speeds up ECDSA’s signing, but can do nothing for its verifying.

  - title: Commit before there is a message
    show: proof
    step: tree
    headline: One signed root commits to every secret.
    text: >-
      In quiet times the sender hashes secrets into a tree. Each leaf has three: for a zero, for a one, and for a BREAK.
      Only the root gets a slow signature, which is made and checked before anything is urgent.
    notes: The left arrow magnifies a leaf. Promise to come back to the BREAK.

  - title: To sign is to reveal
    show: proof
    step: reveal
    headline: Each bit reveals one secret.
    text: >-
      Each bit of the message opens one secret of the next leaf, and the receiver hashes its way back to the root. The
      sender only copies. But every bit costs a leaf, and makes the proof longer.
    notes: >-
      The right arrow goes on to the climb. A trip has {race/lomos/payloadBytesPerMessage}, which is far too many to sign
      bit by bit. Promise to come back to that.

  - title: Why a third secret?
    show: no-breaks
    step: 1
    headline: Can an eavesdropper forge, if a leaf has only two secrets?
    text: >-
      A bit has two values, so drop the BREAK and give each leaf two secrets. An eavesdropper knows only the secrets
      that were revealed, and cannot flip any bit. Can it still forge?
    choices:
      - { text: 'Yes', if: no-breaks/forged = true }
      - { text: 'No', if: no-breaks/forged = false }
    notes: 'A hint: “do not open” and “open” are made of the same words.'
    answer:
      step: 3
      headline: Proofs that have been heard can be cut, extended and joined.
      text: >-
        It can, with no new secret. Nothing says where a message ends, so it cuts, extends and joins the proofs that it
        has heard.
      notes: Each forgery uses only leaves that the sender has already opened.

  - title: The forgeries pass
    show: no-breaks
    step: last
    headline: Without a BREAK, messages that were never sent are accepted.
    text: Every secret in them is genuine, so the ordinary verifier accepts three messages that were never sent.
    notes: Ask what a message would need, so that it could not be cut.

  - title: BREAK marks the ends
    show: breaks
    step: last
    headline: With a BREAK at each end, the same forgeries fail.
    text: >-
      A LoMoS message must begin and end on a BREAK. The leaves inside a message have never revealed theirs, so the same
      cut fails.
    notes: Neighbouring messages share a BREAK, so it costs one leaf for each message.

  - title: Sign only what matters?
    show: uncovered
    step: 2
    headline: Does a real trip get through after one unsigned bit is flipped?
    text: >-
      To keep proofs short, the paper signs only a few essential bits. Here they are the state and the counters’ low
      bits. An intruder flips a high bit of the event counter, once. Does a real trip still get through?
    choices:
      - { text: 'Yes', if: uncovered/forged = false }
      - { text: 'No', if: uncovered/forged = true }
    notes: The state is signed, so the intruder cannot make a false trip. Ask what a receiver uses the counter for.
    answer:
      step: last
      headline: After one flipped bit, the real trip is ignored.
      text: >-
        It does not. The proof says nothing about that bit, so the receiver believes the high counter. Every genuine
        message now looks old, and the breakers stay closed in a fault.
      notes: It is hard to know beforehand which bits are essential. So a lane that leaves any out never wins a race here.

  - title: A template and a code
    show: covered
    step: last
    headline: With every bit covered, the altered message is refused.
    text: >-
      Most of a trip is the same as the last one. That part, the template, is signed in advance with the root. Only the
      few bits that change, the code, open leaves. Every bit is in one or the other, so the same attack fails.
    notes: >-
      The high bits of the counter are in the template. A message that fits no announced template is sent in the long
      form, which opens a leaf for each bit of its hash. The design is Sigscope’s, and is how LoMoS runs here by default.

  - title: The price of covering everything
    show: covering
    lane: 3
    headline: A template and a code cover every bit, and are on time.
    text: >-
      A proof of the essential bits has {covering/LoMoS, essential/authBytesPerMessage}. A proof of the message’s
      hash covers everything, but has {covering/Hashed LoMoS/authBytesPerMessage} and is late. A template and a code
      cover as much with {covering/Default LoMoS/authBytesPerMessage}, and take
      {covering/Default LoMoS/latencyUs.mean}.
    notes: The third lane is the LoMoS that raced ECDSA in the first step.

  - title: An older network
    show: slow-link
    headline: Which trip is verified sooner on a slow link?
    text: >-
      ECDSA and LoMoS race again, with their {race/ecdsa/authBytesPerMessage} and {race/lomos/authBytesPerMessage}. The
      links now carry only {slow-link/linkMbps}. Which trip is verified sooner?
    choices:
      - { text: ECDSA’s, if: slow-link/ecdsa/latencyUs.mean is lowest }
      - { text: LoMoS’s, if: slow-link/lomos/latencyUs.mean is lowest }
    notes: Let the class estimate the time that one proof spends on one link.
    answer:
      headline: On a slow link ECDSA is the quicker, and both are late.
      text: >-
        The proof now spends {slow-link/lomos/phasesUs.network} in the network, and ECDSA is done in
        {slow-link/ecdsa/latencyUs.mean}. Neither is in time. LoMoS trades the processor’s time for the network’s, and
        needs a fast one.
      notes: >-
        Most of that time is spent behind earlier proofs. Raise “Link speed” to find where LoMoS meets the deadline again. The bar will then say that a claim no longer
        holds, as it should.

claims:
  - text: On fast links LoMoS is always on time, and ECDSA never.
    if: [race/lomos/onTimeRatio = 100%, race/ecdsa/outcomes.onTime = 0]
  - text: Without BREAKs, proofs can be cut and joined.
    if: no-breaks/forged = true
  - text: With them, the same attack fails.
    if: breaks/forged = false
  - text: An altered counter passes with essential bits, and not with a template and a code.
    if: [uncovered/forged = true, covered/forged = false]
  - text: A proof of the hash is always late. A template and a code cover as much, and win.
    if:
      - covering/Hashed LoMoS/outcomes.onTime = 0
      - covering/Default LoMoS/coveredBits = all
      - covering/Default LoMoS/wins = true
  - text: On slow links ECDSA is the quicker, and both are late.
    if:
      - slow-link/ecdsa/latencyUs.mean is lowest
      - slow-link/ecdsa/outcomes.onTime = 0
      - slow-link/lomos/outcomes.onTime = 0
