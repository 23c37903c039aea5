#pragma once

#include <cstdint>

// The x86-64 assembly of `montgomery`: carry chains over one to nine words, which stay in registers. No flag
// lives from one statement to the next. The longest takes 13 registers, so a frame pointer still fits.
namespace ecbench::montgomery::adx {

using Word = std::uint64_t;

// F(0) to F(n - 1), and the operands t[0] to t[n - 1], which are numbered alike.
#define ECBENCH_EACH_1(F) F(0)
#define ECBENCH_EACH_2(F) ECBENCH_EACH_1(F) F(1)
#define ECBENCH_EACH_3(F) ECBENCH_EACH_2(F) F(2)
#define ECBENCH_EACH_4(F) ECBENCH_EACH_3(F) F(3)
#define ECBENCH_EACH_5(F) ECBENCH_EACH_4(F) F(4)
#define ECBENCH_EACH_6(F) ECBENCH_EACH_5(F) F(5)
#define ECBENCH_EACH_7(F) ECBENCH_EACH_6(F) F(6)
#define ECBENCH_EACH_8(F) ECBENCH_EACH_7(F) F(7)
#define ECBENCH_EACH_9(F) ECBENCH_EACH_8(F) F(8)
#define ECBENCH_IN_OUT(i) "+&r"(t[i]),
#define ECBENCH_OUT(i) "=&r"(t[i]),

// The statement ASM(ECBENCH_EACH_n) for n = Length.
// clang-format off
#define ECBENCH_FOR_LENGTH(ASM)                   \
  static_assert(Length >= 1 && Length <= 9);      \
  if constexpr (Length == 1) ASM(ECBENCH_EACH_1); \
  if constexpr (Length == 2) ASM(ECBENCH_EACH_2); \
  if constexpr (Length == 3) ASM(ECBENCH_EACH_3); \
  if constexpr (Length == 4) ASM(ECBENCH_EACH_4); \
  if constexpr (Length == 5) ASM(ECBENCH_EACH_5); \
  if constexpr (Length == 6) ASM(ECBENCH_EACH_6); \
  if constexpr (Length == 7) ASM(ECBENCH_EACH_7); \
  if constexpr (Length == 8) ASM(ECBENCH_EACH_8); \
  if constexpr (Length == 9) ASM(ECBENCH_EACH_9)

/// t = x * y; returns the word above t.
template <int Length>
[[gnu::always_inline]] inline Word set_row(Word* t, const Word* x, Word y) {
  Word low, high;
#define ECBENCH_STEP(i)                                                          \
  ".if " #i "\n mov %[high], %" #i "\n mulx 8*" #i "(%[x]), %[low], %[high]\n"   \
  "adc %[low], %" #i "\n .else\n mulx (%[x]), %0, %[high]\n .endif\n"
#define ECBENCH_ASM(EACH)                                                        \
  asm("xor %k[low], %k[low]\n" EACH(ECBENCH_STEP) "adc $0, %[high]"              \
      : EACH(ECBENCH_OUT) [low] "=&r"(low), [high] "=&r"(high)                   \
      : [x] "r"(x), "d"(y) : "cc", "memory")
  ECBENCH_FOR_LENGTH(ECBENCH_ASM);
#undef ECBENCH_STEP
#undef ECBENCH_ASM
  return high;
}

/// t += x * y; returns the word above t. Low halves ride the carry flag and high halves the overflow flag.
template <int Length>
[[gnu::always_inline]] inline Word add_row(Word* t, const Word* x, Word y) {
  Word low, high;
#define ECBENCH_STEP(i)                                                          \
  ".if " #i "\n adox %[high], %" #i "\n .endif\n"                                \
  "mulx 8*" #i "(%[x]), %[low], %[high]\n adcx %[low], %" #i "\n"
#define ECBENCH_ASM(EACH)                                                        \
  asm("xor %k[low], %k[low]\n" EACH(ECBENCH_STEP)                                \
      "mov $0, %k[low]\n adox %[low], %[high]\n adcx %[low], %[high]"            \
      : EACH(ECBENCH_IN_OUT) [low] "=&r"(low), [high] "=&r"(high)                \
      : [x] "r"(x), "d"(y) : "cc", "memory")
  ECBENCH_FOR_LENGTH(ECBENCH_ASM);
#undef ECBENCH_STEP
#undef ECBENCH_ASM
  return high;
}

// A chain that starts with FIRST and goes on with NEXT, and leaves minus its last carry in `mask`.
#define ECBENCH_CHAIN_STEP(FIRST, NEXT, i) \
  ".if " #i "\n" NEXT " 8*" #i "(%[x]), %" #i "\n .else\n" FIRST " (%[x]), %0\n .endif\n"
#define ECBENCH_ASM(EACH)                                                        \
  asm("xor %k[mask], %k[mask]\n" EACH(ECBENCH_STEP) "sbb %[mask], %[mask]"       \
      : EACH(ECBENCH_IN_OUT) [mask] "=&r"(mask) : [x] "r"(x) : "cc", "memory")

/// t += x; returns all ones if that carried, else 0.
template <int Length>
[[gnu::always_inline]] inline Word add_words(Word* t, const Word* x) {
  Word mask;
#define ECBENCH_STEP(i) ECBENCH_CHAIN_STEP("add", "adc", i)
  ECBENCH_FOR_LENGTH(ECBENCH_ASM);
#undef ECBENCH_STEP
  return mask;
}

/// t -= x; returns all ones if that borrowed, else 0.
template <int Length>
[[gnu::always_inline]] inline Word subtract_words(Word* t, const Word* x) {
  Word mask;
#define ECBENCH_STEP(i) ECBENCH_CHAIN_STEP("sub", "sbb", i)
  ECBENCH_FOR_LENGTH(ECBENCH_ASM);
#undef ECBENCH_STEP
  return mask;
}
#undef ECBENCH_ASM

/// `if_equal` or `otherwise`, with no branch for the compiler to choose.
[[gnu::always_inline]] inline Word select(Word a, Word b, Word if_equal, Word otherwise) {
  asm("cmp %[a], %[b]\n cmovne %[otherwise], %[result]"
      : [result] "+r"(if_equal) : [a] "r"(a), [b] "r"(b), [otherwise] "r"(otherwise) : "cc");
  return if_equal;
}

/// t = 2 t + carry + the sum of x[i]^2 2^(128 i), over `Pairs` pairs of words; returns the next carry, at most 2.
/// A square is 0, 1 or 4 modulo 8, so adding the carry to its lower word cannot overflow.
template <int Pairs>
[[gnu::always_inline]] inline Word double_and_add_squares(Word* t, const Word* x, Word carry) {
  Word low, high;
#define ECBENCH_STEP(i)                                                          \
  "mov 8*" #i "(%[x]), %%rdx\n mulx %%rdx, %[low], %[high]\n"                    \
  ".if " #i " == 0\n add %[carry], %[low]\n xor %k[carry], %k[carry]\n .endif\n" \
  "adcx %[even" #i "], %[even" #i "]\n adox %[low], %[even" #i "]\n"             \
  "adcx %[odd" #i "], %[odd" #i "]\n adox %[high], %[odd" #i "]\n"
#define ECBENCH_PAIR(i) [even##i] "+&r"(t[2 * (i)]), [odd##i] "+&r"(t[2 * (i) + 1]),
#define ECBENCH_ASM(EACH)                                                        \
  asm(EACH(ECBENCH_STEP) "adox %[carry], %[carry]\n adc $0, %[carry]"            \
      : EACH(ECBENCH_PAIR) [low] "=&r"(low), [high] "=&r"(high), [carry] "+&r"(carry) \
      : [x] "r"(x) : "rdx", "cc", "memory")
  static_assert(Pairs == 3 || Pairs == 4);
  if constexpr (Pairs == 3) ECBENCH_ASM(ECBENCH_EACH_3);
  if constexpr (Pairs == 4) ECBENCH_ASM(ECBENCH_EACH_4);
#undef ECBENCH_STEP
#undef ECBENCH_PAIR
#undef ECBENCH_ASM
  return carry;
}
// clang-format on

}  // namespace ecbench::montgomery::adx
