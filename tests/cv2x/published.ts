// Published delivery ratios of LTE-V2X mode 4, at 25, 75, … 475 m: the middles of our bands of distance. They are from
// Gonzalez-Martín, Sepulcre, Molina-Masegosa and Gozalvez, IEEE Transactions on Vehicular Technology 68(2), 2019, as
// stored in github.com/msepulcre/C-V2X at 71d4c25. `simulated` is the authors' simulator, and `analytical` their formula.
export const PUBLISHED = [
  {
    vehiclesPerKm: 100,
    beaconsPerS: 10,
    powerDbm: 20,
    subchannels: 4,
    simulated: [0.9884, 0.9819, 0.9774, 0.9729, 0.9596, 0.9346, 0.8909, 0.7944, 0.6217, 0.4032],
    analytical: [0.9859, 0.9792, 0.9737, 0.9648, 0.9409, 0.9076, 0.8614, 0.7678, 0.5982, 0.3898],
  },
  {
    vehiclesPerKm: 100,
    beaconsPerS: 10,
    powerDbm: 23,
    subchannels: 4,
    simulated: [0.9885, 0.9824, 0.9777, 0.9738, 0.9651, 0.9486, 0.9225, 0.8848, 0.8168, 0.6952],
    analytical: [0.9856, 0.9783, 0.9732, 0.9674, 0.9511, 0.9237, 0.8899, 0.849, 0.7832, 0.6688],
  },
  {
    vehiclesPerKm: 100,
    beaconsPerS: 20,
    powerDbm: 20,
    subchannels: 4,
    simulated: [0.9779, 0.965, 0.9558, 0.9417, 0.9014, 0.8354, 0.7548, 0.6446, 0.4885, 0.3086],
    analytical: [0.9745, 0.9654, 0.9568, 0.9382, 0.8856, 0.8166, 0.7413, 0.6372, 0.4834, 0.3088],
  },
  {
    vehiclesPerKm: 200,
    beaconsPerS: 10,
    powerDbm: 20,
    subchannels: 2,
    simulated: [0.9749, 0.9462, 0.9214, 0.8864, 0.806, 0.7039, 0.6024, 0.4861, 0.3484, 0.2141],
    analytical: [0.969, 0.9324, 0.9052, 0.871, 0.7806, 0.6632, 0.5522, 0.4421, 0.3186, 0.1962],
  },
  {
    vehiclesPerKm: 200,
    beaconsPerS: 10,
    powerDbm: 20,
    subchannels: 4,
    simulated: [0.9764, 0.9517, 0.9368, 0.9225, 0.8828, 0.8207, 0.7424, 0.6327, 0.4756, 0.3041],
    analytical: [0.9786, 0.9605, 0.9465, 0.9249, 0.8699, 0.8007, 0.7261, 0.6237, 0.4729, 0.3021],
  },
  {
    vehiclesPerKm: 300,
    beaconsPerS: 10,
    powerDbm: 20,
    subchannels: 2,
    simulated: [0.9697, 0.9219, 0.8698, 0.7955, 0.6629, 0.5234, 0.4004, 0.2961, 0.1901, 0.1074],
    analytical: [0.9562, 0.8995, 0.8582, 0.8078, 0.6801, 0.5277, 0.4005, 0.2971, 0.2024, 0.1196],
  },
  {
    vehiclesPerKm: 300,
    beaconsPerS: 10,
    powerDbm: 23,
    subchannels: 4,
    simulated: [0.9764, 0.9449, 0.9242, 0.8987, 0.8447, 0.765, 0.6783, 0.5941, 0.5017, 0.4],
    analytical: [0.9702, 0.9396, 0.919, 0.8966, 0.8376, 0.7489, 0.6548, 0.5691, 0.4854, 0.3902],
  },
  {
    vehiclesPerKm: 300,
    beaconsPerS: 20,
    powerDbm: 20,
    subchannels: 4,
    simulated: [0.9614, 0.9059, 0.8312, 0.7182, 0.5565, 0.4131, 0.2972, 0.2056, 0.1286, 0.07],
    analytical: [0.9576, 0.9232, 0.8923, 0.8296, 0.6726, 0.5063, 0.3782, 0.2781, 0.1883, 0.1107],
  },
];
