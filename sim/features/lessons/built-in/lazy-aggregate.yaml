version: 1
lesson: lazy-aggregate
name: Sign now, verify later
summary: Routers fold their signatures into one, and pass a route on before checking it. See what that saves and risks.
source: Brogle, Goldberg and Reyzin, on sequential aggregate signatures with lazy verification, Asiacrypt 2012

runs:
  sizes:
    preset: bgpsec
    scenario: { schemes: [rsa, ecdsa, lazy-aggregate] }
  path: { inside: lazy-aggregate }
  hasty: { attack: unverified-aggregate, scheme: lmrs, defence: off }
  salted: { attack: unverified-aggregate, scheme: lazy-aggregate, defence: on }
  speed:
    preset: bgpsec
    scenario: { schemes: [lmrs, lazy-aggregate] }
  hijack:
    preset: bgpsec
    scenario:
      schemes: [none, lmrs, lazy-aggregate]
      interventions: [{ atS: 1, kind: forge }]

steps:
  - title: Every hop signs
    show: sizes
    chart: 2
    headline: Which scheme adds the fewest bytes to a route?
    text: >-
      Routes spread among {sizes/ases} networks, and each one on the way adds its signature. An aggregate folds them all
      into one. Which scheme puts the fewest bytes into the average update?
    choices:
      - { text: One RSA signature per hop, if: sizes/rsa/authBytesPerMessage is lowest }
      - { text: One ECDSA signature per hop, if: sizes/ecdsa/authBytesPerMessage is lowest }
      - { text: The RSA aggregate, if: sizes/lazy-aggregate/authBytesPerMessage is lowest }
    notes: This is BGPsec. The signatures stop a network from claiming a route that it was never offered.
    answer:
      headline: On short paths, one ECDSA signature per hop is the smallest.
      text: >-
        Most paths are short, so ECDSA averages {sizes/ecdsa/authBytesPerMessage}, the aggregate
        {sizes/lazy-aggregate/authBytesPerMessage} and RSA {sizes/rsa/authBytesPerMessage}. The aggregate hardly grows,
        but is shorter than ECDSA only from {sizes/ecdsa/pathBytes.6.hops} signers on.
      notes: >-
        Its other advantage over ECDSA is RSA’s quick verifying: {sizes/lazy-aggregate/phasesUs.verify} for a path
        against {sizes/ecdsa/phasesUs.verify}, from the paper’s published times. It signs more slowly.

  - title: Wrap, do not stack
    show: path
    step: sign-3
    headline: Each signer wraps the value before it.
    text: >-
      Each signer wraps its RSA operation around the value that it was handed, and adds only a short random string. The
      verifier peels the layers off again, and must end at zero.
    notes: The arrow keys go through the other hops and the peeling.

  - title: Signing what you have not checked
    show: hasty
    step: 1
    headline: What comes out if a router signs without verifying?
    text: >-
      To verify, a router must first fetch keys, which is slow. Under the older aggregate LMRS, a hasty router skips
      that, and signs on top of a value that its neighbour has bent. What comes out?
    choices:
      - { text: An invalid aggregate, if: hasty/forged = false }
      - { text: A forgery of the neighbour’s choosing, if: hasty/forged = true }
    notes: Garbage in, garbage out is the natural guess.
    answer:
      step: 3
      headline: The router is tricked into signing a route that it never saw.
      text: >-
        The router mixes in the hash of its own message, and that cancels the one that the neighbour put in. So its
        private key signs a message that it never saw.
      notes: The neighbour can aim because it knows exactly what the router is going to hash.

  - title: The forgery
    show: hasty
    step: last
    headline: Under LMRS, signing without verifying lets a forgery through.
    text: The ordinary verifier accepts a route that the router never announced. That is why LMRS must verify first.
    notes: The paper finds the same flaw in Neven’s aggregate, which is under “Scheme”.

  - title: Randomness makes laziness safe
    show: salted
    step: last
    headline: A random string makes it safe to sign before verifying.
    text: >-
      The lazy aggregate mixes in a random string that the neighbour cannot foresee, so there is nothing to aim at. A
      router may sign at once, and verify when it has time.
    notes: That string is the few bytes by which the aggregate grows at each hop.

  - title: What laziness buys
    show: speed
    chart: 3
    headline: Routes settle sooner when routers verify later.
    text: >-
      A missing key takes {speed/keyFetchMs} to fetch, and its certificate must then be checked. LMRS waits for that at
      every hop. Routes settle in {speed/lmrs/convergenceUs.mean} with LMRS, and in
      {speed/lazy-aggregate/convergenceUs.mean} with the lazy aggregate.
    notes: >-
      The key caches start empty, which is the case that favours laziness most. Move “Key fetch” to see it matter. One
      plain signature for each hop can be lazy too; what the paper adds is laziness in an RSA aggregate.

  - title: What laziness costs
    show: hijack
    chart: 9
    playheadS: 0.999
    headline: How many lazy routers use a forged route?
    text: >-
      A network forges a route. With no signatures at all, {hijack/none/hijack.routers} of {hijack/ases} routers use it.
      How many use it under the lazy aggregate, if only for a moment?
    choices:
      - { text: None, if: hijack/lazy-aggregate/hijack.routers = 0 }
      - text: Some, but fewer
        if:
          - hijack/lazy-aggregate/hijack.routers > 0
          - hijack/lazy-aggregate/hijack.routers < hijack/none/hijack.routers
      - { text: Just as many, if: hijack/lazy-aggregate/hijack.routers >= hijack/none/hijack.routers }
    notes: The forged signature is invalid, and every router that checks it will find that out.
    answer:
      headline: For a moment, a forged route spreads as far as it does unsigned.
      text: >-
        {hijack/lazy-aggregate/hijack.routers} routers use it, against {hijack/lmrs/hijack.routers} under LMRS. But each
        drops it within {hijack/lazy-aggregate/hijack.forUs.max}, while unsigned routers keep it for good.
        Lazy routers end a hijack; they do not prevent it.
      notes: Ask what an adversary could do to keep routers too busy to verify. “Attack” offers a flood.

claims:
  - text: On these paths ECDSA has the fewest bytes.
    if: sizes/ecdsa/authBytesPerMessage is lowest
  - text: The aggregate is shorter than ECDSA at seven signers, and not at six.
    if:
      - sizes/lazy-aggregate/pathBytes.6.signatures < sizes/ecdsa/pathBytes.6.signatures
      - sizes/lazy-aggregate/pathBytes.5.signatures > sizes/ecdsa/pathBytes.5.signatures
  - text: Signing unverified allows a forgery under LMRS, and not under the lazy aggregate.
    if: [hasty/forged = true, salted/forged = false]
  - text: Routes settle sooner with the lazy aggregate than with LMRS.
    if: speed/lazy-aggregate/convergenceUs.mean is lowest
  - text: A forged route reaches as many lazy routers as unsigned ones, and none under LMRS.
    if: [hijack/lazy-aggregate/hijack.routers >= hijack/none/hijack.routers, hijack/lmrs/hijack.routers = 0]
  - text: Lazy routers all drop it again, and unsigned ones do not.
    if: [hijack/lazy-aggregate/hijack.atEnd = 0, hijack/none/hijack.atEnd > 0]
