/** A short lesson of a teacher's own. Tests refer to its lines by number. */
export const SAMPLE = `version: 1
lesson: sample
name: A <b>sample</b>
summary: Two schemes race.
runs:
  race:
    preset: substation
    scenario: { durationS: 0.3, schemes: [ecdsa, lomos] }
steps:
  - title: The race
    show: race
    text: Who meets {race/deadlineMs}?
    choices:
      - { text: ECDSA, if: race/ECDSA/onTimeRatio = 100% }
      - { text: LoMoS, if: race/lomos/onTimeRatio = 100% }
      - { text: Neither }
    answer:
      text: ECDSA verifies in {race/ecdsa/phasesUs.verify}.
claims:
  - text: LoMoS is the quicker.
    if: race/lomos/latencyUs.mean is lowest
  - text: ECDSA is late.
    if: race/ecdsa/latencyUs.mean > race/deadlineMs
`;
