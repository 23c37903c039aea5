#pragma once

#include <cstddef>
#include <type_traits>

#include "core/scheme/signature.hpp"

/// The equations of each scheme that signs digests, for every arithmetic modulo n. With the key d, the nonce
/// k and the digest e:
///
///   signing:    x is the abscissa of k G;  r = r_from(x, e);  s = s_numerator / s_denominator
///   verifying:  x is the abscissa of (g_numerator G + q_numerator Q) / denominator;  x = x_from(r, e) mod n
///
/// Divisions are left to the caller, who may share one inversion among many items. A denominator is never 0
/// for operands in range, which for SM2's key ends at n - 2.
///
/// The arithmetic `n` has `mul`, `add`, `neg` and `one`, which return their result. An operand may be of any
/// type that it takes, and one that is only passed on keeps its type. So an integer is converted when it is
/// used, and a sum in SIMD lanes keeps its bound. Operands may be secret: an equation never looks at one.
namespace ecbench {

/// The denominator of an equation that has none. It costs no inversion.
struct Undivided {};

template <class Denominator>
inline constexpr bool divides = !std::is_same_v<std::remove_cvref_t<Denominator>, Undivided>;

template <Scheme>
struct Equations;

/// For the schemes in which r is the abscissa itself.
struct PlainAbscissa {
  static auto r_from(auto& /*n*/, const auto& x, const auto& /*e*/) { return x; }
  static auto x_from(auto& /*n*/, const auto& r, const auto& /*e*/) { return r; }
};

/// FIPS 186-4 section 6.4: s = (r d + e) / k, checked by (e G + r Q) / s.
template <>
struct Equations<Scheme::ecdsa> : PlainAbscissa {
  static auto s_numerator(auto& n, const auto& d, const auto& /*k*/, const auto& r, const auto& e) {
    return n.add(n.mul(r, d), e);
  }
  static auto s_denominator(auto& /*n*/, const auto& /*d*/, const auto& k) { return k; }

  static auto g_numerator(auto& /*n*/, const auto& /*s*/, const auto& e) { return e; }
  static auto q_numerator(auto& /*n*/, const auto& r, const auto& /*s*/) { return r; }
  static auto denominator(auto& /*n*/, const auto& s, const auto& /*e*/) { return s; }
};

/// GOST R 34.10-2012 (RFC 7091 section 6): s = r d + k e, checked by (s G - r Q) / e.
template <>
struct Equations<Scheme::gost> : PlainAbscissa {
  static auto s_numerator(auto& n, const auto& d, const auto& k, const auto& r, const auto& e) {
    const auto rd = n.mul(r, d);
    return n.add(rd, n.mul(k, e));
  }
  static Undivided s_denominator(auto& /*n*/, const auto& /*d*/, const auto& /*k*/) { return {}; }

  static auto g_numerator(auto& /*n*/, const auto& s, const auto& /*e*/) { return s; }
  static auto q_numerator(auto& n, const auto& r, const auto& /*s*/) { return n.neg(r); }
  static auto denominator(auto& /*n*/, const auto& /*s*/, const auto& e) { return e; }
};

/// GB/T 32918.2: r = x + e and s = (k - r d)/(1 + d), checked by s G + (r + s) Q. It also refuses r + s = n.
template <>
struct Equations<Scheme::sm2> {
  static auto r_from(auto& n, const auto& x, const auto& e) { return n.add(x, e); }
  static auto x_from(auto& n, const auto& r, const auto& e) { return n.add(r, n.neg(e)); }

  static auto s_numerator(auto& n, const auto& d, const auto& k, const auto& r, const auto& /*e*/) {
    return n.add(k, n.neg(n.mul(r, d)));
  }
  static auto s_denominator(auto& n, const auto& d, const auto& /*k*/) { return n.add(n.one(), d); }

  static auto g_numerator(auto& /*n*/, const auto& s, const auto& /*e*/) { return s; }
  static auto q_numerator(auto& n, const auto& r, const auto& s) { return n.add(r, s); }
  static Undivided denominator(auto& /*n*/, const auto& /*s*/, const auto& /*e*/) { return {}; }
};

/// Calls `work` with the scheme's `Equations`. Throws std::invalid_argument for a scheme that signs no
/// digests.
template <std::size_t Index = 0, class Work>
auto with_equations(Scheme scheme, const Work& work) {
  constexpr auto candidate = static_cast<Scheme>(Index);
  if (scheme != candidate) {
    if constexpr (scheme_table[Index + 1].kind != SchemeKind::signs_digests) {
      refuse_scheme(scheme);
    } else {
      return with_equations<Index + 1>(scheme, work);
    }
  }
  return work(Equations<candidate>{});
}

}  // namespace ecbench
