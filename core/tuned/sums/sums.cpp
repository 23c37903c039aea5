// Each scalar is cut into signed digits, and its point goes into the bucket of each digit's magnitude. A
// bucket j with the top bit 2^b is then emptied into the buckets 2^b and j - 2^b, from the top down, until
// only the powers of 2 are left. That takes two additions a bucket, as running sums do, but they are
// independent. One run of doublings joins what is left of all windows.
#include "core/tuned/sums/sums.hpp"

#include <algorithm>
#include <cmath>

#include "core/field/chains/portable.hpp"
#include "core/tuned/sums/buckets.hpp"

namespace ecbench::tuned {
namespace {

/// Windows share their rounds of additions, as long as their buckets stay in the second-level cache.
constexpr std::size_t buckets_at_once = 4096;
constexpr int widest_window = 16;
/// A round's inversion, in additions.
constexpr double round_cost = 30;

/// A digit reaches 2^(width - 1), so the windows cover one bit more than the scalars have.
int window_count(int bits, int width) { return bits / width + 1; }

int best_width(std::size_t terms, int bits) {
  const auto cost = [&](int width) {
    // The first point in a bucket is free.
    const double buckets = std::ldexp(1, width - 1), filled = std::min(buckets, static_cast<double>(terms));
    return window_count(bits, width) * (static_cast<double>(terms) + filled * (width > 1 ? 1 : 0)) +
           2 * width * round_cost;
  };
  int best = 1;
  for (int width = 2; width <= widest_window && std::size_t{1} << (width - 1) <= terms; ++width) {
    if (cost(width) < cost(best)) best = width;
  }
  return best;
}

class Pippenger final : public Sums {
 public:
  Pippenger(const Design& design, std::unique_ptr<PointStore> store, SumSteps steps,
            std::unique_ptr<Operations> validator)
      : order_(design.curve.n),
        prime_(design.curve.p),
        parts_(design.glv ? 2 : 1),
        bits_(design.glv ? design.glv->bits - 1 : order_.bit_length()),
        words_(design.glv ? design.glv->words() : (bits_ + 63) / 64),
        store_(std::move(store)),
        steps_(steps),
        validator_(std::move(validator)),
        buckets_(*store_) {}

  Status set_points(std::span<const Point> points) override {
    std::vector<Point> finite;
    finite.reserve(points.size());
    places_.clear();
    places_.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (points[i].neutral) continue;
      finite.push_back(points[i]);
      places_.push_back(i);
    }
    given_ = points.size();
    are_sound_ = are_sound(finite);
    if (!are_sound_) return Status::bad_point;

    width_ = best_width(terms(), bits_);
    windows_at_once_ = std::clamp<int>(buckets_at_once / stride(), 1, window_count(bits_, width_));
    store_->grow(terms() + Buckets::slots_for(windows_at_once_ * stride()));
    store_->write(finite);
    scalars_.resize(terms() * words_ + 1);
    signs_.resize(terms());
    // So that a sum allocates nothing.
    buckets_.reset(windows_at_once_ * stride(), terms());
    by_position_.reserve(bits_ + width_);
    slots_.reserve(bits_ + width_);
    found_.reserve(bits_ + width_);
    return Status::ok;
  }

  Status sum(std::span<const Natural> k, Point& result) override {
    if (k.size() != given_) throw std::invalid_argument("a sum takes one scalar for each point");
    result = {};
    if (!are_sound_) return Status::bad_point;
    if (!read_scalars(k)) return Status::bad_scalar;
    if (parts_ == 2) store_->map(places_.size());

    const int windows = window_count(bits_, width_);
    by_position_.assign(static_cast<std::size_t>(windows) * width_, Point::infinity());
    for (int first = 0; first < windows; first += windows_at_once_) {
      const int count = std::min(windows_at_once_, windows - first);
      buckets_.reset(count * stride(), terms());
      for (int i = 0; i < count; ++i) fill(first + i, i * stride());
      gather_powers(count);
      collect(first, count);
    }
    result = steps_.horner(by_position_);
    return Status::ok;
  }

 private:
  using Term = Buckets::Term;

  std::size_t terms() const { return parts_ * places_.size(); }
  /// A window's bucket for the magnitude j is number j - 1.
  std::uint32_t stride() const { return 1U << (width_ - 1); }

  bool are_sound(std::span<const Point> points) const {
    if (validator_ == nullptr) return std::ranges::all_of(points, steps_.is_on_curve);
    std::vector<Status> status(points.size());
    validator_->validate(points, status);
    return std::ranges::all_of(status, [](Status each) { return each == Status::ok; });
  }

  bool read_scalars(std::span<const Natural> k) {
    const std::size_t count = places_.size();
    std::size_t next = 0;
    for (std::size_t i = 0; i < k.size(); ++i) {
      if (k[i] >= order_) return false;
      if (next == count || places_[next] != i) continue;
      if (parts_ == 1) {
        std::copy_n(k[i].words.begin(), words_, &scalars_[next * words_]);
      } else {
        const unsigned signs =
            steps_.split(k[i], &scalars_[next * words_], &scalars_[(count + next) * words_]);
        signs_[next] = signs & 1;
        signs_[count + next] = signs >> 1;
      }
      ++next;
    }
    return true;
  }

  /// Booth's digits: a window's bits, plus the bit below them, less 2^width if their top bit is set.
  void fill(int window, std::uint32_t first_bucket) {
    const int position = std::max(0, window * width_ - 1), word = position / 64, shift = position % 64;
    const int length = std::min(window == 0 ? width_ : width_ + 1, 64 * words_ - position);
    const std::uint64_t mask = (std::uint64_t{1} << length) - 1;
    for (std::size_t i = 0, count = terms(); i < count; ++i) {
      const std::uint64_t* words = &scalars_[i * words_ + word];
      const auto bits = static_cast<std::uint32_t>(
          ((words[0] >> shift | words[1] << 1 << (63 - shift)) & mask) << (window == 0 ? 1 : 0));
      const std::uint32_t negative = bits >> width_;
      const std::uint32_t magnitude = (((bits ^ -negative) & ((1U << width_) - 1)) + 1) / 2;
      if (magnitude != 0)
        buckets_.add(first_bucket + magnitude - 1, Term::of(i, Term::shared | (negative ^ signs_[i])));
    }
  }

  void gather_powers(int windows) {
    buckets_.finish();
    for (std::uint32_t power = stride() / 2; power > 1; power /= 2) {
      for (std::uint32_t window = 0, end = windows * stride(); window < end; window += stride()) {
        for (std::uint32_t rest = 0; rest + 1 < power; ++rest)
          buckets_.spread(window + power + rest, window + power - 1, window + rest);
      }
      // A lower bucket got one point at most, so it is whole again after one round.
      buckets_.flush();
    }
    buckets_.finish();
  }

  void collect(int first_window, int windows) {
    slots_.clear();
    const auto each_power = [&](const auto& use) {
      for (int i = 0; i < windows * width_; ++i) {
        const Term term = buckets_[i / width_ * stride() + (1U << i % width_) - 1];
        if (!term.is_none()) use(term, by_position_[first_window * width_ + i]);
      }
    };
    each_power([&](Term term, Point& /*place*/) { slots_.push_back(term.slot()); });
    found_.resize(slots_.size());
    store_->read(slots_, found_);
    auto next = found_.begin();
    each_power([&](Term term, Point& place) {
      place = *next++;
      if ((term.code & Term::negative) != 0) negate(place.y);
    });
  }

  void negate(Natural& y) const {
    if (y.is_zero()) return;
    Natural negated = prime_;
    chains::PortableChains::subtract<Natural::word_count>(negated.words.data(), y.words.data());
    y = negated;
  }

  Natural order_, prime_;
  int parts_, bits_, words_;
  std::unique_ptr<PointStore> store_;
  SumSteps steps_;
  std::unique_ptr<Operations> validator_;
  Buckets buckets_;

  std::size_t given_ = 0;
  bool are_sound_ = true;
  std::vector<std::size_t> places_;  // of the points that are not neutral
  int width_ = 1, windows_at_once_ = 1;

  std::vector<std::uint64_t> scalars_;
  std::vector<std::uint8_t> signs_;
  std::vector<std::uint32_t> slots_;
  std::vector<Point> found_, by_position_;
};

}  // namespace

std::unique_ptr<Sums> make_sums(const Design& design, std::unique_ptr<PointStore> store, SumSteps steps,
                                std::unique_ptr<Operations> validator) {
  return std::make_unique<Pippenger>(design, std::move(store), steps, std::move(validator));
}

}  // namespace ecbench::tuned
