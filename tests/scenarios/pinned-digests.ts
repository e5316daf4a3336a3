// What each preset gives. Only a deliberate change to a model may change these, and CHANGELOG.md must then say so.
export const PRESET_DIGESTS = [
  {
    id: 'substation',
    digest: '8f7f88ae5306e697',
    wireDigest: '78340fdceb9f59c7c7dea18480d8562fcee0de5294f7ca54fe5ef7342e0197b2',
  },
  {
    id: 'substation-sv',
    digest: '206d0c52c1dfe2db',
    wireDigest: 'a461e9fa2c13d7afc0faca7c78b2a33e4673a21d9d4f3a1f7fc5b40ff5c98aaa',
  },
  {
    id: 'process-bus',
    digest: 'bb5252a12196fec6',
    wireDigest: '1f6fafe4d330d17de3cb476756af59a2a2f7fc2fb2e6bbdd8ca6b428c233ad3b',
  },
  { id: 'highway', digest: '6da5d86cc9bc7084', wireDigest: null },
  { id: 'city', digest: 'd0a95860219067ff', wireDigest: null },
  { id: 'convoy', digest: 'd381c7fa589adbd8', wireDigest: null },
  { id: 'pq-v2v', digest: '14c333397d67957e', wireDigest: null },
  { id: 'v2v-line', digest: 'ac7488b9f8c0327d', wireDigest: null },
  { id: 'cv2x-line', digest: 'c8a445d80fbee175', wireDigest: null },
  {
    id: 'adhoc',
    digest: 'a55a3c31ab62e42e',
    wireDigest: '25b40f48f6ce0c13bb0184b3b13cbc7047c8bc0d0c5320c097d77719e779c6c5',
  },
  {
    id: 'adhoc-demonstrator',
    digest: 'f5e64cfc32bd24ce',
    wireDigest: '47bc1ae953be4bf28d0073ebfead378a6336340c9a3a80df250f8384d237674a',
  },
  {
    id: 'adhoc-path',
    digest: '19dc662bdf0f12de',
    wireDigest: 'a9e0af82e31b510142db72f2c0188609215bd2e03c1117ed9e80eb1a140c6778',
  },
  { id: 'adhoc-waypoint', digest: '8fb2b69088728ec4', wireDigest: null },
  { id: 'wifi-chain', digest: '4da162020a3c6cfb', wireDigest: null },
  { id: 'wifi-saturation', digest: '853ec069f78c2ac3', wireDigest: null },
  {
    id: 'bgpsec',
    digest: '8460ec584294b9d3',
    wireDigest: '8ac7ceddf31018c1d97682a4ca5f22a98676c33ab09e31eded43fbb228f4c3ea',
  },
  { id: 'bgpsec-dump', digest: '5291265359a0417e', wireDigest: null },
];

/** The presets that are modelled by default have no wire digest, so these pin the bytes of their kinds. */
export const REAL_DIGESTS = [
  {
    id: 'city',
    set: { vehicles: 10 },
    wireDigest: 'e21a8e399d0711d5bc0e5f09013ef5e228ccf6e06f7a2599ef1981abc75980e5',
  },
  { id: 'convoy', set: {}, wireDigest: '657bbeb1d854ffb887db3ed10de5c94fbf1be18a3d318943446f5f9a26b7a11e' },
];
