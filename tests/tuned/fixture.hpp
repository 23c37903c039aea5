#pragma once

#include <gtest/gtest.h>

#include <cctype>

#include "tests/tuned/specimens/specimens.hpp"

namespace ecbench::tuned::test {

/// Runs a test on each specimen.
class EveryCurve : public testing::TestWithParam<std::string> {
 public:
  static auto cases() { return testing::ValuesIn(specimen_names()); }

  static std::string name(const testing::TestParamInfo<std::string>& info) {
    std::string text = info.param;
    std::erase_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return text;
  }

 protected:
  const Specimen& given = specimen(GetParam());
};

}  // namespace ecbench::tuned::test
