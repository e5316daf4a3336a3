version: 1
lesson: shared-key
name: Why not a shared key?
summary: A MAC is small and quick. Find out what it cannot prove once there is more than one receiver.

runs:
  station:
    preset: substation
    scenario: { durationS: 1, schemes: [ecdsa, ra, lomos, hmac-group] }
  insider:
    preset: substation
    scenario:
      durationS: 1
      faultsPerS: 0
      schemes: [hmac-group, hmac, lomos]
      interventions:
        - { atS: 0.2, kind: trip, bay: 1 }
        - { atS: 0.6, kind: compromise, bay: 1 }
  stolen-key: { attack: compromised-receiver, scheme: hmac-group, defence: off }
  own-key: { attack: compromised-receiver, scheme: hmac, defence: on }
  large:
    preset: substation
    scenario: { bays: 20, durationS: 1, faultsPerS: 5, schemes: [hmac-group, hmac, lomos] }

steps:
  - title: Four ways to vouch for a trip
    show: station
    lane: 4
    headline: Which way of vouching for a trip is quickest?
    text: >-
      A relay sees a fault, and has {station/deadlineMs} to convince the others in a substation of {station/bays}
      bays. Each of these ways protects every bit of the trip. Which is quickest?
    choices:
      - { text: A standard signature (ECDSA), if: station/ecdsa/latencyUs.mean is lowest }
      - { text: A fast one (RA), if: station/ra/latencyUs.mean is lowest }
      - { text: Another (LoMoS), if: station/lomos/latencyUs.mean is lowest }
      - { text: A MAC under a group key, if: station/hmac-group/latencyUs.mean is lowest }
    notes: >-
      A trip is a multicast message that opens circuit breakers, so a false one can black out a district. A MAC is a
      keyed hash: the same key makes it and checks it. The security standard for substations uses one, under a key that
      the whole group shares. Expect most of the class to get this one right.
    answer:
      headline: The group key is quickest, but any subscriber can forge it.
      text: >-
        The group key takes {station/hmac-group/latencyUs.mean} and adds {station/hmac-group/authBytesPerMessage}. Yet
        the winner is LoMoS, which takes {station/lomos/latencyUs.mean} and adds {station/lomos/authBytesPerMessage}. Why
        pay so much for a signature?
      notes: >-
        The chart gives the reason: any subscriber can forge the group’s MAC. Ask who holds the group key, and whether
        a MAC could be used in a safer way.

  - title: One relay is taken over
    show: insider
    lane: 1
    playheadS: 0.5999
    headline: Which schemes accept an insider’s false trip?
    text: >-
      A sender could also make a MAC for each receiver, under separate keys. An intruder takes over a relay that listens
      to the first bay, and sends a false trip in that bay’s name. Which schemes let it through?
    choices:
      - text: None
        if:
          - insider/hmac-group/forged.accepted = 0
          - insider/hmac/forged.accepted = 0
          - insider/lomos/forged.accepted = 0
      - text: Only the group key
        if:
          - insider/hmac-group/forged.accepted > 0
          - insider/hmac/forged.accepted = 0
          - insider/lomos/forged.accepted = 0
      - text: Both kinds of MAC
        if:
          - insider/hmac-group/forged.accepted > 0
          - insider/hmac/forged.accepted > 0
          - insider/lomos/forged.accepted = 0
      - text: The signature too
        if: insider/lomos/forged.accepted > 0
    notes: Stress that the sender itself is untouched, and that no cryptography is broken.
    answer:
      headline: Only the group key lets the false trip through.
      text: >-
        Under the group key, {insider/hmac-group/attacks.0.effects.breakersOpened} breakers open for a fault that never
        was. A MAC for each receiver accepts {insider/hmac/forged.accepted} false trips, and the signature
        {insider/lomos/forged.accepted}.
      notes: >-
        The forgery also uses up a counter, so that {insider/hmac-group/outcomes.rejected} genuine deliveries are then
        refused as old. In so small a station a MAC for each receiver wins, at {insider/hmac/latencyUs.mean}.

  - title: Whoever can check can forge
    show: stolen-key
    step: 3
    headline: A receiver with the group key can speak as the sender.
    text: >-
      The key that checks a MAC is the key that makes it. So the tag proves only that someone in the group sent the
      message, and the group is as safe as its weakest member.
    notes: >-
      The intruder only reads a key and runs the ordinary code. The left and right arrows show the rest of the attack.
      stNum counts a relay’s events, and sqNum the repeats of each.

  - title: Give each receiver its own key
    show: own-key
    step: last
    headline: With a key for each receiver, the false trip is refused.
    text: >-
      Now the intruder’s key fools nobody but the intruder. The price is that the sender makes one tag for every
      receiver.
    notes: >-
      There is a second price: a receiver cannot prove to anyone else what it was sent, because it could have made the
      tag itself. That matters in the inquiry after a blackout.

  - title: The station grows
    show: large
    lane: 2
    headline: Which way is slowest with {large/bays} bays?
    text: The station now has {large/bays} bays, and every trip goes to all of them. Which way is slowest?
    choices:
      - { text: A MAC under one group key, if: large/hmac-group/latencyUs.mean is highest }
      - { text: A MAC for each receiver, if: large/hmac/latencyUs.mean is highest }
      - { text: A fast signature (LoMoS), if: large/lomos/latencyUs.mean is highest }
    notes: Many will keep the rule that symmetric cryptography is always the faster kind.
    answer:
      headline: With {large/bays} bays, a MAC for each receiver is slower than a signature.
      text: >-
        Making all the tags takes {large/hmac/phasesUs.sign}, so the trip needs {large/hmac/latencyUs.mean}. One
        signature serves every receiver, in {large/lomos/latencyUs.mean}, and none of them can forge it.
      notes: >-
        That is the case for signatures in multicast. The other lessons are about making them fast enough. HMAC’s times on
        this board are those published in the LoMoS paper. LoMoS’s are estimated from that paper’s, which are for fewer
        bits.

claims:
  - text: The group key is the quickest in the small station, but any subscriber can forge it and LoMoS wins.
    if:
      - station/hmac-group/latencyUs.mean is lowest
      - station/hmac-group/forgeableBy = receiver
      - station/lomos/wins = true
  - text: Each of the four covers the whole message.
    if:
      - station/ecdsa/coveredBits = all
      - station/ra/coveredBits = all
      - station/lomos/coveredBits = all
      - station/hmac-group/coveredBits = all
  - text: A receiver with the group key opens breakers in the sender’s name.
    if: [insider/hmac-group/attacks.0.effects.breakersOpened > 0, stolen-key/forged = true]
  - text: It is refused under pairwise keys and under signatures.
    if: [insider/hmac/forged.accepted = 0, insider/lomos/forged.accepted = 0, own-key/forged = false]
  - text: A MAC for each receiver wins in the small station.
    if: insider/hmac/wins = true
  - text: In the large station it is slower than one signature, and LoMoS wins.
    if: [large/hmac/latencyUs.mean > large/lomos/latencyUs.mean, large/lomos/wins = true]
