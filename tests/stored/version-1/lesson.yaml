# A teacher's own lesson, with a run in each of the three views.
version: 1
lesson: bay-controller
name: Will our bay controller do?
summary: We race two signatures on our own device, look inside one, and attack a shared key.
source: Protection engineering, week 6

runs:
  race:
    preset: substation
    hidden: [schemes]
    scenario:
      durationS: 0.3
      deadlineMs: 3
      device:
        name: Bay controller
        prices:
          - { op: ecdsa.sign, us: 30 }
          - { op: ecdsa.verify, us: 900, origin: measured, source: 'OpenSSL 3.0, mean of 1000' }
      schemes:
        - ecdsa
        - { id: lomos, label: Trees, height: 8 }
  routes:
    preset: bgpsec
    scenario:
      ases: 12
      announcements: 1
      schemes: [none, ecdsa]
      interventions: [{ atS: 1, kind: forge }]
  proof: { inside: lomos }
  splice: { attack: cut-and-join, scheme: lomos, defence: on }

steps:
  - title: Small or large?
    show: race
    lane: 2
    chart: 1
    playheadS: 0.1
    text: A trip has {race/deadlineMs}. Which one is verified sooner?
    notes: Let them estimate first. The links carry {race/linkMbps}.
    choices:
      - { text: ECDSA’s, if: race/ecdsa/latencyUs.mean is lowest }
      - text: The trees’
        if:
          - race/Trees/latencyUs.mean is lowest
          - race/Trees/onTimeRatio >= 90%
      - { text: Neither arrives }
    answer:
      chart: 2
      text: ECDSA verifies in {race/ecdsa/phasesUs.verify}, and the trees send {race/Trees/authBytesPerMessage}.
      notes: One verification is priced at {race/ecdsa/pricesUs.ecdsa.verify}.
  - title: What is in a proof?
    show: proof
    step: 1
    text: The proof takes {proof/authBytes}.
  - title: Can two proofs be spliced?
    show: splice
    step: last
    text: The receiver refuses the spliced message.
  - title: The same question for routes
    show: routes
    text: Without signatures, {routes/none/hijack.atEnd} routers keep a forged route.

claims:
  - text: ECDSA verifies within the deadline.
    if: race/ecdsa/phasesUs.verify < race/deadlineMs
  - text: The genuine proof is accepted, and the spliced one is not.
    if: [proof/verdict = ok, splice/forged = false]
  - text: Signed routers all drop the forged route.
    if: routes/ecdsa/hijack.atEnd = 0
