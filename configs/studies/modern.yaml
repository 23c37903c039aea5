title: Today's curves, against the fastest libraries
description: >-
  The tuned back end on secp256k1, curve25519, SM2, BLS12-381 and curves that it compiles on demand. Each ratio is paired
  in one run with the fastest rival for that work. Times are per operation, and for a sum that of the whole sum.
notes:
  - >-
    Secrets are handled in constant time on both sides, and each side uses one thread. Verifying and sums take variable
    time. Every item of a batch has its own key.
  - >-
    ECDSA and SM2 are equal work with a given nonce. OpenSSL takes none, so signing on SM2 and the Brainpool curves is
    also timed with a drawn one.
  - >-
    FRP256v1 stands for a curve from a user's file. Its rival is ecbench's own `montgomery` back end at its best, which
    takes variable time.
  - crypto_mb needs IFMA. The table "over-serial" leaves it out, and so suits the AVX2 cells.

curves: ../examples/curves/frp256v1.yaml

anchors:
  tuned: &tuned {backend: tuned, isa: [avx2, ifma], batch: [1, 64]}
  serial: &serial {backend: [libsecp256k1, aws-lc, libsodium, openssl, blst, montgomery]}
  koblitz: &koblitz {curve: secp256k1, operation: [sign, verify], scheme: [ecdsa, bip340], nonce: given}
  koblitz-ecdh: &koblitz-ecdh {curve: secp256k1, operation: agree}
  edwards: &edwards {curve: curve25519, operation: [sign, verify, agree]}
  sm2: &sm2 {curve: SM2, operation: [sign, verify], nonce: [given, drawn]}
  pairing: &pairing {curve: BLS12-381, operation: scalar-mul}
  sums: &sums {curve: BLS12-381, operation: multi-mul, terms: [4096, 65536]}
  brainpool: &brainpool {curve: [brainpoolP256r1, brainpoolP384r1], operation: [sign, verify], nonce: [given, drawn]}
  nist: &nist {curve: P-256, operation: sign, nonce: given}
  own: &own {curve: FRP256v1, operation: scalar-mul}

grid:
  - {<<: [*koblitz, *tuned]}
  - {<<: *koblitz, backend: libsecp256k1}
  - {<<: [*koblitz-ecdh, *tuned]}
  - {<<: *koblitz-ecdh, backend: libsecp256k1}
  - {<<: [*edwards, *tuned]}
  - {<<: *edwards, backend: [aws-lc, libsodium, openssl]}
  - {<<: *edwards, backend: crypto-mb, batch: 64}
  - {<<: [*sm2, *tuned]}
  - {<<: *sm2, backend: openssl, nonce: drawn}
  - {<<: *sm2, backend: crypto-mb, batch: 64}
  - {<<: [*pairing, *tuned]}
  - {<<: *pairing, backend: blst}
  - {<<: [*sums, *tuned], batch: 1}
  - {<<: *sums, backend: blst}
  - {<<: [*brainpool, *tuned]}
  - {<<: *brainpool, backend: aws-lc}
  - {<<: *brainpool, backend: openssl, nonce: drawn}
  - {<<: [*nist, *tuned], batch: 1}
  - {<<: *nist, backend: aws-lc}
  - {<<: [*own, *tuned]}
  - {<<: *own, backend: montgomery, coordinates: [jacobian, modified-jacobian], method: wnaf, window: 4..6}
baseline: {backend: [libsecp256k1, aws-lc, libsodium, openssl, blst, montgomery, crypto-mb]}

tables:
  - name: speedup
    title: Speed-up over the fastest rival
    caption: The fastest rival's time divided by ours. For a batch, crypto_mb counts as a rival.
    filter: {backend: tuned}
    value: speedup
    rows: &work [curve, scheme, operation, nonce, terms]
    columns: [batch, isa]
    labels: &labels
      openssl: OpenSSL
      aws-lc: AWS-LC
      crypto-mb: crypto_mb
      avx2: AVX2
      ifma: IFMA
  - name: over-serial
    title: Speed-up over the fastest rival that has no batches
    filter: {backend: tuned}
    over: *serial
    value: speedup
    rows: *work
    columns: [batch, isa]
    labels: *labels
