#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>

#include "experiments/modules/module.hpp"

/// What the back ends share that compute whole products and signatures: `tuned` and the peers.
namespace ecbench {

using Refusal = std::optional<std::string>;

inline bool is_signing_or_verifying(const Task& task) { return task.info.takes.digests; }

/// Why a library with only these schemes cannot do the task, if that is so.
inline Refusal lacks_scheme(const Task& task, std::initializer_list<Scheme> offered) {
  const SchemeInfo& scheme = scheme_info(task.scheme);
  // All schemes that sign digests make their keys alike.
  const bool matters = is_signing_or_verifying(task) || scheme.kind != SchemeKind::signs_digests;
  if (!matters || std::ranges::count(offered, task.scheme) != 0) return std::nullopt;
  return "has no " + std::string(scheme.title) + (scheme.kind == SchemeKind::agrees ? "" : " signatures");
}

/// Rough times of the two products on a curve of 256 bits, from which a plan estimates all others.
struct ProductCosts {
  double scalar_mul_ns, base_mul_ns;
};

/// A module with products, public keys and signatures, and no operation below them.
class LibraryModule : public Module {
 public:
  explicit LibraryModule(std::string name) : name_(std::move(name)) {}

  Refusal refusal(const Task& task) const final;
  double cost_ns(const Task& task) const final;

 private:
  /// Below 160, libraries refuse a curve at one call or another, or never find a nonce.
  virtual int least_order_bits() const { return 160; }
  /// What the library lacks for a task with one of those operations, worded to follow its name.
  virtual Refusal lack(const Task& task) const = 0;
  virtual ProductCosts costs(const Task& task) const = 0;
  /// The rough time of the task's sum, if its curve had 256 bits; empty for a library that has no sums.
  virtual std::optional<double> sum_ns(const Task& /*task*/) const { return std::nullopt; }

  std::string name_;
};

/// An engine whose library takes scalars, keys and nonces in [1, n - 1]. In a sum, a scalar may be 0,
/// and a point or the result may be O.
class LibraryEngine : public Engine {
 public:
  explicit LibraryEngine(const Task& task) : task_(task), order_(to_natural(task.curve.n)) {}

  Refusal objection(const Items& item) const override;
  /// A verifier or a sum has no secret, and is free to branch on its inputs.
  Traits traits() const override {
    return {.constant_time = task_.info.gives != Outputs::verdict && task_.terms == 0};
  }

 protected:
  const Task& task() const { return task_; }
  const Natural& order() const { return order_; }
  /// Every point fed has order n, so this leaves a product as it is. Only known answers have larger scalars.
  Natural reduced(const Natural& scalar) const;

 private:
  virtual Refusal digest_objection(Digest /*digest*/) const { return std::nullopt; }

  Task task_;
  Natural order_;
};

}  // namespace ecbench
