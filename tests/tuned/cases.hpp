#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/curve/curve.hpp"
#include "core/tuned/tuned.hpp"

/// Inputs with the answers of the affine reference on GMP.
namespace ecbench::tuned::test {

using Bytes = std::vector<std::uint8_t>;

struct ProductCase {
  std::string name;
  Natural k;
  Point point, product;
  Status status = Status::ok;
};

struct SignCase {
  std::string name;
  Natural key;
  Bytes digest;
  Natural nonce;
  Signature signature;
  Status status = Status::ok;
};

struct VerifyCase {
  std::string name;
  Point key;
  Bytes digest;
  Signature signature;
  Status status = Status::ok;
};

struct KeyCase {
  std::string name;
  Point key;
  Status status = Status::ok;
};

std::vector<ProductCase> generator_cases(CurveId id);
std::vector<ProductCase> point_cases(CurveId id);
std::vector<SignCase> sign_cases(CurveId id, Scheme scheme);
std::vector<VerifyCase> verify_cases(CurveId id, Scheme scheme);
std::vector<KeyCase> key_cases(CurveId id);

}  // namespace ecbench::tuned::test
