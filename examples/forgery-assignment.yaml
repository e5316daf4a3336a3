version: 1
assignment: forgery
name: Break two shortcuts
summary: >-
  Both of these schemes are faster or simpler than their sound relatives, and an eavesdropper can forge both. You have
  your own sender, with its own keys.

runs:
  cut: { attack: cut-and-join, scheme: hash-list, defence: 'off' }
  divide: { attack: token-reuse, scheme: condensed-rsa, defence: 'off' }

tasks:
  - task: splice
    title: Where does a message end?
    points: 2
    show: cut
    text: >-
      This sender signs bit by bit, with a list of leaves as its public key. A proof is the number o of its first leaf,
      and then p, with 64 bytes for each bit. Make a proof for a message that was never sent.
    forgery: hash-list

  - task: remedy
    title: What would stop you?
    text: Which change to that scheme defeats your forgery?
    choices:
      - { text: Putting the leaves under a Merkle tree }
      - { text: Using longer nonces }
      - { text: Marking each end of a message with a third nonce, right: true }
      - { text: Using a stronger hash function }

  - task: divide
    title: RA without its token
    points: 2
    show: divide
    text: >-
      Here a signature is the product of one RSA signature for each field and each part of the time, and nothing masks
      them. Forge a command that the sender never signed.
    forgery: condensed-rsa
