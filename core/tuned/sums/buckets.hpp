#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "core/tuned/steps.hpp"

namespace ecbench::tuned {

/// Sums of points, whose additions are put off until many can share an inversion.
///
/// A bucket holds one point or none. A second point takes the first along into an addition, and the sum comes
/// back as a new point. So no two additions wait for each other, and points that all fall into one bucket are
/// summed as a tree.
class Buckets {
 public:
  /// A point of the store, or its negative.
  struct Term {
    static constexpr std::uint32_t negative = 1;
    static constexpr std::uint32_t shared = 2;  // its slot is still needed after it is added
    std::uint32_t code;

    static Term of(std::size_t slot, std::uint32_t flags) {
      return {static_cast<std::uint32_t>(slot << 2) | flags};
    }
    std::uint32_t slot() const { return code >> 2; }
    bool is_none() const { return code == none.code; }
    static const Term none;
  };

  explicit Buckets(PointStore& store) : store_(store) {}

  /// The slots that `count` buckets may need, if each is `spread` once.
  static std::size_t slots_for(std::size_t count) { return 2 * count + 3 * PointStore::max_additions; }

  /// Starts with empty buckets, which take the slots from `first_slot` on.
  void reset(std::size_t count, std::size_t first_slot) {
    held_.assign(count, Term::none);
    // The slots that were used last are used first, as they are in the cache.
    free_.resize(slots_for(count));
    for (std::size_t i = 0; i < free_.size(); ++i) free_[i] = first_slot + free_.size() - 1 - i;
    free_count_ = free_.size();
  }

  void add(std::uint32_t bucket, Term term) {
    put(bucket, term);
    while (pending_ == PointStore::max_additions) flush();
  }

  /// Empties a bucket into two others.
  void spread(std::uint32_t from, std::uint32_t first, std::uint32_t second) {
    const Term term = std::exchange(held_[from], Term::none);
    if (term.is_none()) return;
    add(first, {term.code | Term::shared});
    add(second, {term.code | Term::shared});
  }

  /// Does the additions that are pending now. Their sums may start others.
  void flush() {
    const std::size_t count = std::exchange(pending_, 0);
    if (count == 0) return;
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [first, second, bucket] = queue_[i];
      additions_[i] = {first.slot(), second.slot(), free_[--free_count_],
                       ((first.code ^ second.code) & Term::negative) != 0, false};
    }
    store_.add({additions_, count});
    for (std::size_t i = 0; i < count; ++i) {
      const auto [first, second, bucket] = queue_[i];  // `put` writes no further than this
      release(first);
      release(second);
      const Term sum = Term::of(additions_[i].result, first.code & Term::negative);
      additions_[i].is_neutral ? release(sum) : put(bucket, sum);
    }
  }

  void finish() {
    while (pending_ > 0) flush();
  }

  Term operator[](std::uint32_t bucket) const { return held_[bucket]; }

 private:
  // Neither has a branch, as it would be wrong half the time.
  void put(std::uint32_t bucket, Term term) {
    const Term held = held_[bucket];
    const std::uint32_t is_taken = held.is_none() ? 0 : 1;
    queue_[pending_] = {held, term, bucket};
    pending_ += is_taken;
    held_[bucket] = {term.code | -is_taken};
  }

  void release(Term term) {
    free_[free_count_] = term.slot();
    free_count_ += (term.code & Term::shared) == 0 ? 1 : 0;
  }

  struct Pending {
    Term first, second;
    std::uint32_t bucket;
  };

  PointStore& store_;
  std::vector<Term> held_;
  std::vector<std::uint32_t> free_;
  std::size_t free_count_ = 0, pending_ = 0;
  Pending queue_[PointStore::max_additions];
  PointStore::Addition additions_[PointStore::max_additions];
};

inline constexpr Buckets::Term Buckets::Term::none{~std::uint32_t{0}};

}  // namespace ecbench::tuned
