// Benchmark output with round figures, in the layout of each library.

export const OPENSSL = `pi@relay:~ $ openssl speed -seconds 1 sha256 rsa2048 ecdsap256 ed25519
Doing sha256 for 1s on 16384 size blocks: 7813 sha256's in 1.00s
version: 3.0.19
The 'numbers' are in 1000s of bytes per second processed.
type             16 bytes  16384 bytes
sha256           16000.00k   128000.00k
                  sign    verify    sign/s verify/s
rsa 2048 bits 0.004000s 0.000100s    250.0  10000.0
                              sign    verify    sign/s verify/s
 256 bits ecdsa (nistp256)   0.0000s   0.0000s  50000.0  25000.0
 256 bits ecdsa (brainpoolP256r1)   0.0010s   0.0010s   1000.0   1000.0
                              sign    verify    sign/s verify/s
 253 bits EdDSA (Ed25519)   0.0001s   0.0002s  10000.0   5000.0
pi@relay:~ $ 
`;

export const OPENSSL_MR = `+H:16:16384
+F:6:sha256:16000000.00:128000000.00
+F2:2:2048:250.000000:10000.000000
+F4:3:256:50000.000000:25000.000000
+F4:16:256:1000.000000:1000.000000
+F6:0:253:Ed25519:10000.000000:5000.000000
`;

export const WOLFCRYPT = `wolfCrypt Benchmark (block bytes 1024, min 1.0 sec each)
SHA-256                    500 KiB took 1.000 seconds,  500.000 KiB/s
HMAC-SHA256                400 KiB took 1.000 seconds,  400.000 KiB/s
ECDSA [BRAINPOOLP256R1]   256   verify         2 ops took 1.000 sec, avg 500.000 ms, 2.000 ops/sec
ECDSA [      SECP256R1]   256   verify         8 ops took 1.000 sec, avg 125.000 ms, 8.000 ops/sec
ML-DSA    44     sign         4 ops took 1.000 sec, avg 250.000 ms, 4.000 ops/sec
`;

export const WOLFCRYPT_CSV = `Algorithm,MB/s,Cycles per byte,
SHA-256,500.000000,93.750000,

Algorithm,key size,operation,avg ms,ops/sec,
ECDSA [      SECP256R1],256,verify,125.000,8.000,
ML-DSA,44,sign,250.000,4.000,
`;

export const MBEDTLS = `  SHA-256                  :        500 KiB/s,         94 cycles/byte
  HMAC_DRBG SHA-256 (NOPR) :         50 KiB/s,        940 cycles/byte
  RSA-2048                 :      40  public/s
  RSA-2048                 :       0 private/s
  ECDSA-secp256k1          :      20 sign/s
  ECDSA-secp256r1          :     100 ms/sign
  ECDSA-secp256r1          :       4 verify/s
`;

export const LIBOQS = `OQS version:      0.12.0
Operation     | Iterations | Total time (s) | Time (us): mean | pop. stdev | CPU cycles: mean | pop. stdev
------------- | ----------:| --------------:| ---------------:| ----------:| ----------------:| ----------:
ML-DSA-44-ipd |            |                |                 |            |                  |
sign          |       1000 |          3.000 |        3000.000 |      1.000 |          3000000 |       1000
ML-DSA-44     |            |                |                 |            |                  |
keypair       |       6000 |          3.000 |         500.000 |      1.000 |           500000 |       1000
sign          |       1500 |          3.000 |        2000.000 |      1.000 |          2000000 |       1000
Falcon-512    |            |                |                 |            |                  |
verify        |      10000 |          3.000 |         300.000 |      1.000 |           300000 |       1000
`;
