#pragma once

#include <string>
#include <vector>

#include "tests/tuned/workbench.hpp"

/// Inputs with the answers of the affine reference on GMP.
namespace ecbench::tuned::test {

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

std::vector<ProductCase> generator_cases(const Specimen& given);
std::vector<ProductCase> point_cases(const Specimen& given);
std::vector<SignCase> sign_cases(const Specimen& given, Scheme scheme);
std::vector<VerifyCase> verify_cases(const Specimen& given, Scheme scheme);
std::vector<KeyCase> key_cases(const Specimen& given);

}  // namespace ecbench::tuned::test
