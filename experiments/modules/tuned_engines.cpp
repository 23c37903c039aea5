#include <algorithm>

#include "core/scheme/nonce.hpp"
#include "experiments/modules/library.hpp"
#include "experiments/modules/tuned.hpp"

namespace ecbench {
namespace {

using tuned::Status;

/// Timed points have order n, and `check` gives others only to an engine that takes any.
constexpr tuned::Points fed_points = tuned::Points::of_order_n;

/// Makes calls of `batch` items, and keeps their statuses.
class TunedCalls : public LibraryEngine {
 public:
  TunedCalls(const Task& task, const TunedWork& asked)
      : LibraryEngine(task),
        takes_any_point_(scheme_info(task.scheme).is_encoded() ||
                         asked.curve.design.reach != tuned::Reach::subgroup) {}

  void feed(const Items& items) final {
    items_ = items;
    status_.assign(items.count, Status::retry);
    prepare();
  }

  void run() final {
    for (std::size_t first = 0; first < items_.count; first += task().batch) {
      call({first, std::min(task().batch, items_.count - first)});
    }
  }

  std::vector<Answer> answers() final {
    std::vector<Answer> all(items_.count);
    for (std::size_t i = 0; i < items_.count; ++i) {
      if (status_[i] == Status::ok)
        all[i] = task().operation == Operation::verify ? Answer::verdict(true) : read(i);
    }
    return all;
  }

  Traits traits() const final {
    Traits traits = LibraryEngine::traits();
    // The derivation of RFC 6979 is not part of what the constant-time check covers.
    if (task().operation == Operation::sign && task().nonce == Nonce::rfc6979) traits.constant_time = false;
    traits.takes_any_point = takes_any_point_;
    return traits;
  }

  Refusal objection(const Items& item) const final {
    for (std::size_t i = 0; i < item.scalars.size() && i < item.points.size(); ++i) {
      const Point& point = item.points[i];
      if (!scheme_info(task().scheme).is_encoded() && item.scalars[i] >= order() && !point.neutral &&
          key_fault(task().curve, to_mpz(point.x), to_mpz(point.y))) {
        return "takes no scalar of n or more for a point of another order";
      }
    }
    return LibraryEngine::objection(item);
  }

 protected:
  /// Cuts one call's items out of a span.
  struct Part {
    std::size_t first, size;
    auto operator()(auto& all) const { return std::span(all).subspan(first, size); }
  };

  void reduce_scalars() {
    const auto is_reduced = [this](const Natural& scalar) { return scalar < order(); };
    if (std::ranges::all_of(items_.scalars, is_reduced)) return;
    scalars_.clear();
    for (const Natural& scalar : items_.scalars) scalars_.push_back(reduced(scalar));
    items_.scalars = scalars_;
  }

  Items items_;
  std::vector<Status> status_;

 private:
  virtual void prepare() = 0;
  virtual void call(Part part) = 0;
  virtual Answer read(std::size_t index) const = 0;

  bool takes_any_point_;
  std::vector<Natural> scalars_;
};

class TunedOperations final : public TunedCalls {
 public:
  TunedOperations(const Task& task, const TunedWork& asked)
      : TunedCalls(task, asked),
        operations_(tuned::open_operations(asked.curve, asked.pace, task.isa, fed_points)) {}

  std::optional<bool> is_public_key(const Point& point) override {
    Status status = Status::retry;
    operations_->validate({&point, 1}, {&status, 1});
    return status == Status::ok;
  }

 private:
  void prepare() override {
    reduce_scalars();
    const bool signing = task().operation == Operation::sign;
    products_.assign(is_signing_or_verifying(task()) ? 0 : items_.count, {});
    signatures_.assign(signing ? items_.count : 0, {});
    nonces_.resize(signing ? std::min(task().batch, items_.count) : 0);
  }

  void call(Part part) override {
    switch (task().operation) {
      case Operation::scalar_mul:
      case Operation::agree:
        return operations_->scalar_mul(part(items_.scalars), part(items_.points), part(products_),
                                       part(status_));
      case Operation::sign:
        return operations_->sign(task().scheme, part(items_.scalars), part(items_.digests), nonces(part),
                                 part(signatures_), part(status_));
      case Operation::verify:
        return operations_->verify(task().scheme, part(items_.points), part(items_.digests),
                                   part(items_.signatures), part(status_));
      default:
        return operations_->base_mul(part(items_.scalars), part(products_), part(status_));
    }
  }

  /// One nonce an item is enough: r or s is 0 at most once in 2^62 signatures.
  std::span<const Natural> nonces(Part part) {
    if (task().nonce == Nonce::given) return part(items_.second_scalars);
    for (std::size_t i = 0; i < part.size; ++i) {
      nonces_[i] = task().nonce == Nonce::drawn ? random_.nonce(order()) : derived_nonce(part.first + i);
    }
    return {nonces_.data(), part.size};
  }

  Natural derived_nonce(std::size_t index) const {
    return Rfc6979(std::string(items_.hash), order(), items_.scalars[index], items_.digests[index]).next();
  }

  Answer read(std::size_t index) const override {
    if (task().operation == Operation::sign) return Answer::of(signatures_[index]);
    const Point& product = products_[index];
    return task().operation == Operation::agree && !product.neutral ? Answer::of(product.x)
                                                                    : Answer::of(product);
  }

  std::unique_ptr<tuned::Operations> operations_;
  RandomSource random_;
  std::vector<Natural> nonces_;
  std::vector<Point> products_;
  std::vector<Signature> signatures_;
};

class TunedSigner final : public TunedCalls {
 public:
  TunedSigner(const Task& task, const TunedWork& asked)
      : TunedCalls(task, asked), signer_(tuned::open_signer(task.scheme, asked.pace, task.isa)) {}

 private:
  /// A signer's key is derived outside the clock.
  void prepare() override {
    keys_.assign(items_.count, {});
    signatures_.assign(items_.count, {});
    if (task().operation != Operation::sign) return;
    std::vector<Status> unread(items_.count);
    signer_->key_pairs(items_.scalars, keys_, unread);
  }

  void call(Part part) override {
    if (task().operation == Operation::public_keygen)
      return signer_->key_pairs(part(items_.scalars), part(keys_), part(status_));
    if (task().operation == Operation::verify)
      return signer_->verify(part(items_.keys), part(items_.digests), part(items_.signatures), part(status_));
    const auto aux =
        task().scheme == Scheme::bip340 ? part(items_.second_scalars) : std::span<const Natural>();
    signer_->sign(part(keys_), part(items_.digests), aux, part(signatures_), part(status_));
  }

  Answer read(std::size_t index) const override {
    return task().operation == Operation::sign ? Answer::of(signatures_[index])
                                               : Answer::of(keys_[index].public_key);
  }

  std::unique_ptr<tuned::MessageSigner> signer_;
  std::vector<KeyPair> keys_;
  std::vector<Signature> signatures_;
};

class TunedXdh final : public TunedCalls {
 public:
  TunedXdh(const Task& task, const TunedWork& asked)
      : TunedCalls(task, asked), exchange_(tuned::open_xdh(asked.curve, asked.pace, task.isa)) {}

 private:
  void prepare() override {
    shared_.assign(items_.count, {});
    std::ranges::fill(status_, Status::ok);
  }

  void call(Part part) override { exchange_->agree(part(items_.scalars), part(items_.keys), part(shared_)); }
  Answer read(std::size_t index) const override { return Answer::of(shared_[index]); }

  std::unique_ptr<tuned::KeyExchange> exchange_;
  std::vector<Natural> shared_;
};

class TunedSums final : public TunedCalls {
 public:
  TunedSums(const Task& task, const TunedWork& asked)
      : TunedCalls(task, asked), sums_(tuned::open_sums(asked.curve, task.isa, fed_points)) {}

 private:
  void prepare() override {
    reduce_scalars();
    results_.assign(items_.count, {});
    sums_->set_points(items_.points);
  }

  void call(Part part) override {
    const std::size_t terms = task().terms;
    status_[part.first] = sums_->sum(items_.scalars.subspan(part.first * terms, terms), results_[part.first]);
  }

  Answer read(std::size_t index) const override { return Answer::of(results_[index]); }

  std::unique_ptr<tuned::Sums> sums_;
  std::vector<Point> results_;
};

}  // namespace

std::unique_ptr<Engine> tuned_engine(const Task& task) {
  const TunedWork asked(task);
  if (asked.work == tuned::Work::sums) return std::make_unique<TunedSums>(task, asked);
  if (asked.work == tuned::Work::xdh) return std::make_unique<TunedXdh>(task, asked);
  if (asked.work == tuned::Work::signer) return std::make_unique<TunedSigner>(task, asked);
  return std::make_unique<TunedOperations>(task, asked);
}

}  // namespace ecbench
