// Published benchmarks of current devices, in microseconds on one core. Some are too incomplete to be built-in profiles,
// and serve only to estimate the prices that others lack.
import { gmacBlocks, type WorkParams } from '../work.ts';
import type { Price, Profile } from './price.ts';

/** `rule` is set if the source does not give the figure directly. */
type Figure = Pick<Price, 'op' | 'when' | 'us'> & { rule?: string };

const signature = (scheme: string, when: WorkParams, signUs: number, verifyUs: number): Figure[] => [
  { op: `${scheme}.sign`, when, us: signUs },
  { op: `${scheme}.verify`, when, us: verifyUs },
];

const rsa = (modulusBits: number, signUs: number, verifyUs: number): Figure[] => [
  { op: 'rsa.sign', when: { modulusBits }, us: signUs },
  { op: 'rsa.verify', when: { modulusBits, exponent: 65537 }, us: verifyUs },
];
const ecdsa = (signUs: number, verifyUs: number): Figure[] => [
  { op: 'ecdsa.sign', when: { curve: 'P-256', precomputed: false }, us: signUs },
  { op: 'ecdsa.verify', when: { curve: 'P-256' }, us: verifyUs },
];
const ed25519 = (...us: [number, number]) => signature('ed25519', {}, ...us);
const mlDsa = (level: number, ...us: [number, number]) => signature('ml-dsa', { level }, ...us);
const falcon = (degree: number, ...us: [number, number]) => signature('falcon', { degree }, ...us);
const slhDsa = (set: string, ...us: [number, number]) => signature('slh-dsa', { set }, ...us);
const sha256 = (us: number): Figure[] => [{ op: 'sha256.block', when: {}, us }];
const gmacTag = (bytes: number, us: number): Figure[] => [
  {
    op: 'gmac.block',
    when: {},
    us: us / gmacBlocks(bytes),
    rule: `One block’s share of a tag over ${bytes} bytes`,
  },
];
const gcmStream = (bytes: number, us: number): Figure[] => [
  { op: 'gmac.block', when: {}, us: (16 * us) / bytes, rule: 'The rate of AES-128-GCM, which also encrypts' },
];

const onGitHub = (repository: string, commit: string, path: string) =>
  `github.com/${repository} at ${commit}, ${path}`;

const cited = (source: string, ...figures: Figure[][]): Price[] =>
  figures.flat().map(({ rule, ...figure }) => ({
    ...figure,
    fixedUs: 0,
    origin: rule ? 'estimated' : 'published',
    source: rule ? `${rule}, from ${source}` : source,
  }));

const device = (name: string, ...prices: Price[][]): Profile => ({ name, prices: prices.flat() });

export const PUBLISHED = {
  stm32f446: device(
    'STM32F446',
    cited(
      onGitHub('wolfSSL/wolfssl-examples', 'b41d12c', 'pq/tls/stm32/README.md'),
      sha256(21.552),
      gmacTag(1024, 13_440),
      rsa(2048, 459_000, 13_026),
      ecdsa(13_064, 26_632),
    ),
  ),
  stm32h563: device(
    'STM32H563',
    cited(
      onGitHub('wolfSSL/wolfssl', 'cd0301f', 'IDE/STM32Cube/STM32_Benchmarks.md'),
      sha256(12.872),
      gmacTag(1024, 232.73),
      rsa(2048, 307_750, 8197),
      ecdsa(7441, 15_333),
    ),
  ),
  stm32h753: device(
    'STM32H753',
    cited(
      onGitHub('wolfSSL/wolfssl', 'cd0301f', 'IDE/STM32Cube/STM32_Benchmarks.md'),
      sha256(3.3829),
      gmacTag(1024, 58.769),
      rsa(2048, 72_857, 1969),
      ecdsa(1923, 3486),
      ed25519(583, 1160),
    ),
  ),
  esp32: device(
    'ESP32',
    cited(
      onGitHub('wolfSSL/wolfssl', 'b79423f', 'IDE/PlatformIO/examples/wolfssl_benchmark/README.md'),
      sha256(3.9163),
      gmacTag(1024, 2412.1),
      rsa(2048, 212_000, 79_643),
      ecdsa(385_250, 253_500),
      ed25519(25_900, 39_000),
    ),
  ),
  'imx6-quad': device(
    'i.MX6 Quad',
    cited(
      onGitHub(
        'rfinnie/jekyll-finnie',
        '7664327',
        '_posts/2015-02-21-raspberry-pi-2-ubuntu-raspbian-benchmarks.md',
      ),
      sha256(1.8956),
      rsa(2048, 42_017, 1267.3),
      ecdsa(1429.4, 6207.3),
    ),
  ),
  'beagleboard-x15-openssl': device(
    'BeagleBoard-X15 with OpenSSL',
    cited(
      'An anonymous run of openssl speed on a BeagleBoard-X15, 14 June 2021, pastebin.com/pAXW3Vkw',
      rsa(2048, 7462.7, 164.8),
      rsa(3072, 20_243, 332.9),
      ecdsa(260.82, 693.05),
    ),
  ),
  'raspberry-pi-3': device(
    'Raspberry Pi 3',
    cited(onGitHub('lelegard/shabench', '0c7feb0', 'results/arm-rpi3-cortex-a53-linux.txt'), sha256(0.89047)),
    cited(
      onGitHub('lelegard/rsabench', 'f582014', 'results/arm-rpi3-cortex-a53-linux.txt'),
      rsa(2048, 26_801, 748.02),
      rsa(3072, 82_889, 1619.5),
    ),
    cited(
      onGitHub('lelegard/eccbench', 'c515cd8', 'results/arm-rpi3-cortex-a53-linux.txt'),
      ecdsa(587.48, 1438.5),
    ),
    cited(
      onGitHub('lelegard/aesbench', '873b7d8', 'results/arm-rpi3-cortex-a53-linux.txt'),
      gcmStream(16_000, 360.39),
    ),
    cited(
      onGitHub('lelegard/pqcbench', '708d013', 'results/arm-rpi3-cortex-a53-linux.txt'),
      mlDsa(44, 6384.7, 1438.1),
      mlDsa(65, 10_153, 2295.1),
      slhDsa('SHA2-128s', 8_325_000, 7958.1),
      slhDsa('SHA2-128f', 401_650, 24_794),
    ),
  ),
  'raspberry-pi-4': device(
    'Raspberry Pi 4',
    cited(
      onGitHub('lelegard/rsabench', 'f582014', 'results/arm-rpi4-cortex-a72-linux.txt'),
      rsa(2048, 9108.9, 258.88),
      rsa(3072, 21_396, 394.4),
    ),
    cited(
      onGitHub('lelegard/eccbench', 'c515cd8', 'results/arm-rpi4-cortex-a72-linux.txt'),
      ecdsa(112.65, 292.24),
    ),
    cited(
      onGitHub('lelegard/aesbench', '873b7d8', 'results/arm-rpi4-cortex-a72-linux.txt'),
      gcmStream(16_000, 429.34),
    ),
    cited(
      onGitHub('lelegard/pqcbench', '708d013', 'results/arm-rpi4-cortex-a72-linux.txt'),
      mlDsa(44, 2893.2, 681.62),
      mlDsa(65, 5286.3, 1031.2),
      slhDsa('SHA2-128s', 3_665_000, 3557.2),
      slhDsa('SHA2-128f', 168_670, 9930.1),
    ),
    cited(
      onGitHub('chromabox/openssl_perf', '8b4f75f', 'results/ubuntu/ubuntu_2204_rasberry_pi_4b.txt'),
      sha256(0.37567),
      ed25519(110.77, 246.79),
    ),
  ),
  'apple-m3': device(
    'Apple M3',
    cited(onGitHub('lelegard/shabench', '0c7feb0', 'results/arm-apple-m3-macos.txt'), sha256(0.021017)),
    cited(
      onGitHub('lelegard/rsabench', 'f582014', 'results/arm-apple-m3-macos.txt'),
      rsa(2048, 400.46, 10.88),
      rsa(3072, 1149.8, 23.207),
    ),
    cited(onGitHub('lelegard/eccbench', 'c515cd8', 'results/arm-apple-m3-macos.txt'), ecdsa(12.259, 35.591)),
    cited(
      onGitHub('lelegard/aesbench', '873b7d8', 'results/arm-apple-m3-macos.txt'),
      gcmStream(16_000, 1.4923),
    ),
    cited(
      onGitHub('lelegard/pqcbench', '708d013', 'results/arm-apple-m3-macos.txt'),
      mlDsa(44, 263.61, 51.152),
      mlDsa(65, 425.36, 78.375),
      slhDsa('SHA2-128s', 154_610, 161.85),
      slhDsa('SHA2-128f', 7466.9, 450.89),
    ),
  ),
  'core-i7-13700h': device(
    'Core i7-13700H',
    cited(onGitHub('lelegard/shabench', '0c7feb0', 'results/intel-i7-13700H-linux-vm.txt'), sha256(0.028298)),
    cited(
      onGitHub('lelegard/rsabench', 'f582014', 'results/intel-i7-13700H-linux-vm.txt'),
      rsa(2048, 396.1, 12.733),
      rsa(3072, 1207, 26.503),
    ),
    cited(
      onGitHub('lelegard/eccbench', 'c515cd8', 'results/intel-i7-13700H-linux-vm.txt'),
      ecdsa(14.951, 46.915),
    ),
    cited(
      onGitHub('lelegard/aesbench', '873b7d8', 'results/intel-i7-13700H-linux-vm.txt'),
      gcmStream(16_000, 1.8569),
    ),
    cited(
      onGitHub('lelegard/pqcbench', '708d013', 'results/intel-i7-13700H-linux-vm.txt'),
      mlDsa(44, 351.58, 75.154),
      mlDsa(65, 580.61, 113.33),
      slhDsa('SHA2-128s', 216_720, 208.9),
      slhDsa('SHA2-128f', 10_047, 600.53),
    ),
  ),
  'xeon-max-9460': device(
    'Xeon Max 9460',
    cited(onGitHub('lelegard/shabench', '0c7feb0', 'results/intel-xeon-max-9460-linux.txt'), sha256(0.03793)),
    cited(
      onGitHub('lelegard/rsabench', 'f582014', 'results/intel-xeon-max-9460-linux.txt'),
      rsa(2048, 292.32, 17.766),
      rsa(3072, 786.57, 37.219),
    ),
    cited(
      onGitHub('lelegard/eccbench', 'c515cd8', 'results/intel-xeon-max-9460-linux.txt'),
      ecdsa(20.011, 64.649),
    ),
    cited(
      onGitHub('lelegard/aesbench', '873b7d8', 'results/intel-xeon-max-9460-linux.txt'),
      gcmStream(16_000, 2.4062),
    ),
    cited(
      onGitHub('lelegard/pqcbench', '708d013', 'results/intel-xeon-max-9460-linux.txt'),
      mlDsa(44, 484.73, 98.845),
      mlDsa(65, 788.5, 151.94),
      slhDsa('SHA2-128s', 280_970, 276.67),
      slhDsa('SHA2-128f', 13_497, 779.56),
    ),
  ),
  'pqm4-cortex-m4': device(
    'STM32L4R5',
    cited(
      onGitHub('mupq/pqm4', 'cc2c1b9', 'benchmarks.csv'),
      mlDsa(44, 164_300, 59_234),
      mlDsa(65, 258_050, 100_660),
      falcon(512, 936_240, 16_540),
      slhDsa('SHA2-128s', 319_060_000, 311_320),
      slhDsa('SHA2-128f', 15_357_000, 913_480),
      mlDsa(87, 331_140, 174_710),
      falcon(1024, 2_013_400, 33_077),
    ),
  ),
  stm32h7a: device(
    'STM32H7A',
    cited(
      'wolfSSL pull request 7676, results in a review, github.com/wolfSSL/wolfssl/pull/7676',
      mlDsa(44, 51_200, 13_662),
      mlDsa(65, 53_900, 22_727),
    ),
  ),
  'imx8m-mini': device(
    'i.MX8M Mini',
    cited(
      onGitHub('DynamicDevices/meta-quantum-safe', 'cded082', 'README.md'),
      mlDsa(44, 3555.6, 743.78),
      mlDsa(65, 5737.6, 1161.2),
      falcon(512, 17_929, 347.89),
      slhDsa('SHA2-128s', 4_774_200, 4365.7),
      slhDsa('SHA2-128f', 228_050, 13_272),
      mlDsa(87, 7373.4, 1847.5),
      falcon(1024, 39_108, 685.38),
    ),
  ),
  'ryzen-ai-7-350': device(
    'Ryzen AI 7 350',
    cited(
      onGitHub('lelegard/shabench', '0c7feb0', 'results/amd-ryzen-ai-7-350-linux-vm.txt'),
      sha256(0.027561),
    ),
    cited(
      onGitHub('lelegard/rsabench', 'f582014', 'results/amd-ryzen-ai-7-350-linux-vm.txt'),
      rsa(2048, 409.99, 13.631),
      rsa(3072, 1261.8, 27.328),
    ),
    cited(
      onGitHub('lelegard/aesbench', '873b7d8', 'results/amd-ryzen-ai-7-350-linux-vm.txt'),
      gcmStream(16_000, 2.5358),
    ),
    cited(
      onGitHub('lelegard/pqcbench', '708d013', 'results/amd-ryzen-ai-7-350-linux-vm.txt'),
      mlDsa(44, 467.16, 87.833),
      mlDsa(65, 676.03, 125.48),
      slhDsa('SHA2-128s', 346_890, 362.34),
      slhDsa('SHA2-128f', 16_349, 972.91),
    ),
  ),
  graviton3: device(
    'Graviton 3',
    cited(
      onGitHub('lelegard/shabench', '0c7feb0', 'results/arm-graviton3-neoverse-v1-linux-vm.txt'),
      sha256(0.038538),
    ),
    cited(
      onGitHub('lelegard/rsabench', 'f582014', 'results/arm-graviton3-neoverse-v1-linux-vm.txt'),
      rsa(2048, 963.91, 25.243),
      rsa(3072, 2841.4, 53.613),
    ),
    cited(
      onGitHub('lelegard/aesbench', '873b7d8', 'results/arm-graviton3-neoverse-v1-linux-vm.txt'),
      gcmStream(16_000, 3.5164),
    ),
    cited(
      onGitHub('lelegard/pqcbench', '708d013', 'results/arm-graviton3-neoverse-v1-linux-vm.txt'),
      mlDsa(44, 681.96, 134.67),
      mlDsa(65, 1123.6, 205.34),
      slhDsa('SHA2-128s', 304_720, 299.79),
      slhDsa('SHA2-128f', 14_552, 882.61),
    ),
  ),
  'x86-64-wolfssl': device(
    'x86-64 server with wolfSSL',
    cited(
      onGitHub('vmpl-dev/vmpl-bench', '691b0f8', 'apps/README.md'),
      sha256(0.035091),
      rsa(2048, 527.49, 13.982),
      ecdsa(21.367, 21.589),
      ed25519(11.713, 36.553),
    ),
  ),
};
