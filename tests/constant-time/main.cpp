// Runs everything that takes a secret with the secret marked undefined, so that valgrind's memcheck reports
// each branch and each address that depends on it. With the argument `branch` or `address` it leaks on
// purpose.
#include <valgrind/memcheck.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "core/tuned/curves.hpp"
#include "tests/tuned/specimens/specimens.hpp"

// These two replace core/field/isa.cpp at link time. valgrind hides ADX in CPUID, but it emulates the
// instructions on any x86-64 processor. It cannot run AVX-512.
ecbench::Isa ecbench::best_isa() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") ? Isa::avx2 : Isa::adx;
#else
  return Isa::portable;
#endif
}

void ecbench::require_isa(Isa isa) {
  if (isa > best_isa()) std::abort();
}

namespace {

using namespace ecbench;
using namespace ecbench::tuned;

/// Memcheck follows definedness and not values, so which values these are hardly matters.
std::vector<Natural> secrets(std::size_t count) {
  std::vector<Natural> values(count, Natural(0x123456789abcdef));
  VALGRIND_MAKE_MEM_UNDEFINED(values.data(), count * sizeof(Natural));
  return values;
}

/// A result that came out defined was not computed from the secret, and the run would prove nothing.
void require_secret(const Natural& result) {
  std::uint64_t undefined_bits = 0;
  if (VALGRIND_GET_VBITS(result.words.data(), &undefined_bits, sizeof undefined_bits) != 1 ||
      undefined_bits == 0) {
    std::fputs("a result does not depend on the secret, or this is not running under memcheck\n", stderr);
    std::exit(1);
  }
}

constexpr std::array<std::uint8_t, 32> digest{1, 2, 3};

void exercise(Operations& operations, const Curve& curve, std::size_t count) {
  const std::vector<Point> points(count, curve.generator());
  const std::vector<Digest> digests(count, digest);
  std::vector<Status> statuses(count);

  std::vector<Point> keys(count), products(count);
  operations.base_mul(secrets(count), keys, statuses);
  require_secret(keys.back().x);
  operations.scalar_mul(secrets(count), points, products, statuses);
  require_secret(products.back().x);
  for (const Scheme scheme : {Scheme::ecdsa, Scheme::gost, Scheme::sm2}) {
    std::vector<Signature> signatures(count);
    operations.sign(scheme, secrets(count), digests, secrets(count), signatures, statuses);
    require_secret(signatures.back().s);
  }
}

void exercise(MessageSigner& signer, std::size_t count) {
  std::vector<KeyPair> keys(count);
  std::vector<Signature> signatures(count);
  std::vector<Status> statuses(count);
  signer.key_pairs(secrets(count), keys, statuses);
  require_secret(keys.back().public_key);
  signer.sign(keys, std::vector<Digest>(count, digest), secrets(count), signatures, statuses);
  require_secret(signatures.back().s);
}

void exercise(KeyExchange& exchange, std::size_t count) {
  std::vector<Natural> shared(count);
  exchange.agree(secrets(count), std::vector(count, Natural(9)), shared);
  require_secret(shared.back());
}

/// What one item does in the lanes of IFMA, on their model.
void exercise_splits(const lanes::Maker& maker) {
  const Natural k = secrets(1)[0], u(9);
  require_secret(maker.split_multiplier()(k, true).x);
  if (maker.split_compressor != nullptr) require_secret(maker.split_compressor()(k).coordinate);
  if (maker.split_ladder != nullptr) {
    Natural product;
    maker.split_ladder({&k, 1}, {&u, 1}, {&product, 1});
    require_secret(product);
  }
}

void exercise_all() {
  for (const std::string& name : test::specimen_names()) {
    const auto& [curve, subject, paths] = test::specimen(name);
    for (const auto& path : paths) {
      const auto [pace, isa] = path;
      std::printf("%s, %s\n", name.c_str(), path.name().c_str());
      std::fflush(stdout);
      const std::size_t count =
          pace == Pace::singly ? 1 : 5;  // one full group of four lanes, and a part of one
      exercise(*open_operations(subject, pace, isa, Points::of_order_n), curve, count);
      for (const Scheme scheme : {Scheme::eddsa, Scheme::bip340}) {
        if (subject.design.takes(scheme)) exercise(*open_signer(scheme, pace, isa), count);
      }
      if (subject.design.takes(Scheme::xdh)) exercise(*open_xdh(subject, pace, isa), count);
      if (pace == Pace::in_lanes && isa == Isa::portable) exercise_splits(lanes_maker(subject, isa));
    }
  }
}

/// The secret passes through the library first, so this also shows that memcheck follows it through the
/// assembly.
void leak(std::string_view how) {
  std::vector<Point> product(1);
  std::vector<Status> status(1);
  open_single(CurveId::p256, best_isa())->base_mul(secrets(1), product, status);
  static volatile int table[2];
  if (how == "address") {
    table[0] = table[product[0].x.words[0] & 1];
  } else if (product[0].x.bit(0)) {
    std::puts("odd");
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 1) {
    leak(argv[1]);
  } else {
    exercise_all();
  }
} catch (const std::exception& fault) {
  std::fprintf(stderr, "%s\n", fault.what());
  return 1;
}
