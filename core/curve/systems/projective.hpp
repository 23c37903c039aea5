#pragma once

#include "core/curve/formula.hpp"

namespace ecbench::systems {

inline constexpr Formula weierstrass_negate{.role = Role::negate, .text = {"X3=X1; Y3=-Y1; Z3=Z1"}};
inline constexpr Formula weierstrass_enter{.role = Role::enter, .text = {"X3=X1; Y3=Y1; Z3=1"}};
inline constexpr Formula projective_leave{
    .role = Role::leave, .cost = {.mul = 2, .inv = 1}, .text = {"neutral(Z1); I=inv(Z1); X3=X1*I; Y3=Y1*I"}};
inline constexpr Formula projective_scale{
    .role = Role::scale, .cost = {.mul = 2}, .text = {"X3=X1*Z2; Y3=Y1*Z2; Z3=1"}};

inline constexpr Text projective_sum =
    "U=Y2*Z1-Y; V=X2*Z1-X; meet(V,U); VV=V^2; VVV=V*VV; R=VV*X; A=U^2*Z-VVV-2*R;"
    "X3=V*A; Y3=U*(R-A)-VVV*Y; Z3=VVV*Z";
inline constexpr Text projective_tangent = "S=2*Y1*Z1; torsion(S); R=Y1*S; RR=R^2";
inline constexpr Text projective_double = "H=W^2-2*B; X3=H*S; Y3=W*(B-H)-2*RR; Z3=S*S^2";
inline constexpr Text projective_triple =
    "torsion(E); G=E^2; H=E*G; K=16*F; U=(W+E)^2-N-G-K; X3=E*(X1*G-4*R*U); Y3=Y1*(U*(K-U)-H); Z3=Z1*H";

inline constexpr auto projective_formulas = std::to_array<Formula>({
    {.role = Role::add,
     .name = "add-1998-cmo-2",
     .cost = {.mul = 12, .sqr = 2},
     .source = "Cohen, Miyaji, Ono 1998",
     .fails = "P = Q; an input is O",
     .text = {"X=X1*Z2; Y=Y1*Z2; Z=Z1*Z2", projective_sum}},
    {.role = Role::mixed_add,
     .name = "madd-1998-cmo",
     .cost = {.mul = 9, .sqr = 2},
     .source = "Cohen, Miyaji, Ono 1998",
     .fails = "P = Q; an input is O",
     .text = {"X=X1; Y=Y1; Z=Z1", projective_sum}},
    {.role = Role::twice,
     .name = "dbl-2007-bl-2",
     .needs = Shape::minus_three,
     .cost = {.mul = 7, .sqr = 3},
     .source = "Bernstein, Lange 2007",
     .fails = "O",
     .text = {projective_tangent, "W=3*(X1-Z1)*(X1+Z1); B=2*X1*R", projective_double}},
    {.role = Role::twice,
     .name = "dbl-2007-bl",
     .cost = {.mul = 5, .sqr = 6, .by_a = 1},
     .source = "Bernstein, Lange 2007",
     .fails = "O",
     .text = {projective_tangent, "XX=X1^2; W=a*Z1^2+3*XX; B=(X1+R)^2-XX-RR", projective_double}},
    {.role = Role::thrice,
     .needs = Shape::minus_three,
     .cost = {.mul = 10, .sqr = 5},
     .source = "derived from the Jacobian tpl-2007-bl-2",
     .fails = "O",
     .text = {"R=Y1^2*Z1; F=R^2; W=3*(X1-Z1)*(X1+Z1); N=W^2; E=12*X1*R-N", projective_triple}},
    {.role = Role::thrice,
     .cost = {.mul = 8, .sqr = 8, .by_a = 1},
     .source = "derived from the Jacobian tpl-2007-bl",
     .fails = "O",
     .text = {"A=X1^2; R=Y1^2*Z1; F=R^2; W=3*A+a*Z1^2; N=W^2; E=6*((X1+R)^2-A-F)-N", projective_triple}},
    weierstrass_negate,
    weierstrass_enter,
    projective_leave,
    projective_scale,
});

inline constexpr System projective{.name = "projective",
                                   .description = "(X : Y : Z) with x = X/Z, y = Y/Z",
                                   .coordinates = "X Y Z",
                                   .constants = "a",
                                   .model = weierstrass_model,
                                   .formulas = projective_formulas};

}  // namespace ecbench::systems
