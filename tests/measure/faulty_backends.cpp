#include "tests/measure/faulty_backends.hpp"

#include "core/backend/instantiate.hpp"
#include "core/field/mpz.hpp"

namespace ecbench {
namespace {

struct SloppyField {
  using Element = mpz_class;
  mpz_class p;

  void slip(Element& r, const mpz_class& exact) const {
    r = exact % p;
    if (r > 256 && mpz_fdiv_ui(r.get_mpz_t(), 256) == 77) --r;
  }

  Element element() const { return 0; }
  void activate() const {}
  void load(Element& r, const Natural& value) const { r = to_mpz(value); }
  Natural store(const Element& a) const { return to_natural(a); }
  void copy(Element& r, const Element& a) const { r = a; }
  void add(Element& r, const Element& a, const Element& b) const { slip(r, a + b); }
  void sub(Element& r, const Element& a, const Element& b) const { r = mod(a - b, p); }
  void neg(Element& r, const Element& a) const { r = mod(-a, p); }
  void mul(Element& r, const Element& a, const Element& b) const { slip(r, a * b); }
  void sqr(Element& r, const Element& a) const { slip(r, a * a); }
  void inv(Element& r, const Element& a) const { r = inverse(a, p); }
  bool is_zero(const Element& a) const { return a == 0; }
  int limbs() const { return 1; }
  std::size_t element_bytes() const { return sizeof(Element); }
};

class WrongConstants final : public Arithmetic {
 public:
  explicit WrongConstants(std::unique_ptr<Arithmetic> right) : right_(std::move(right)) {}

  std::unique_ptr<PointStore> points(const GroupPlan& plan) const override {
    GroupPlan wrong = plan;
    for (Natural& constant : wrong.constants) constant.words[0] ^= constant.bit_length() > 64 ? 1 : 0;
    return right_->points(wrong);
  }

  std::unique_ptr<Registers> registers() const override { return right_->registers(); }
  int limbs() const override { return right_->limbs(); }
  std::size_t element_bytes() const override { return right_->element_bytes(); }

 private:
  std::unique_ptr<Arithmetic> right_;
};

Backend gmp_with(decltype(Backend::arithmetic) arithmetic) {
  Backend backend = find_backend("gmp");
  backend.arithmetic = arithmetic;
  return backend;
}

}  // namespace

const Backend& sloppy_field_backend() {
  static const Backend backend =
      gmp_with([](const Natural& p, const FieldOptions&) { return make_arithmetic(SloppyField{to_mpz(p)}); });
  return backend;
}

const Backend& wrong_formula_backend() {
  static const Backend backend =
      gmp_with([](const Natural& p, const FieldOptions& options) -> std::unique_ptr<Arithmetic> {
        return std::make_unique<WrongConstants>(find_backend("gmp").arithmetic(p, options));
      });
  return backend;
}

}  // namespace ecbench
