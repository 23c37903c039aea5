#pragma once

#include "core/field/chains/words.hpp"

#if defined(__x86_64__)

// Flags do not survive from one asm statement to the next, so each chain is one statement. These macros spell
// it out for each length; the compiler still chooses the registers. No compiler flag is needed for them, so
// no other code can come to depend on ADX. Nine words fill the 30 operands that gcc allows a row.

// X(i, i + 1) for each i below the length.
#define ECBENCH_BELOW_0(X)
#define ECBENCH_BELOW_1(X) X(0, 1)
#define ECBENCH_BELOW_2(X) ECBENCH_BELOW_1(X) X(1, 2)
#define ECBENCH_BELOW_3(X) ECBENCH_BELOW_2(X) X(2, 3)
#define ECBENCH_BELOW_4(X) ECBENCH_BELOW_3(X) X(3, 4)
#define ECBENCH_BELOW_5(X) ECBENCH_BELOW_4(X) X(4, 5)
#define ECBENCH_BELOW_6(X) ECBENCH_BELOW_5(X) X(5, 6)
#define ECBENCH_BELOW_7(X) ECBENCH_BELOW_6(X) X(6, 7)
#define ECBENCH_BELOW_8(X) ECBENCH_BELOW_7(X) X(7, 8)
#define ECBENCH_BELOW_9(X) ECBENCH_BELOW_8(X) X(8, 9)

// STATEMENT(N - 1, N, PLACE), with both numbers as literals.
#define ECBENCH_FOR_LENGTH(STATEMENT, PLACE)    \
  if constexpr (N == 1) STATEMENT(0, 1, PLACE); \
  if constexpr (N == 2) STATEMENT(1, 2, PLACE); \
  if constexpr (N == 3) STATEMENT(2, 3, PLACE); \
  if constexpr (N == 4) STATEMENT(3, 4, PLACE); \
  if constexpr (N == 5) STATEMENT(4, 5, PLACE); \
  if constexpr (N == 6) STATEMENT(5, 6, PLACE); \
  if constexpr (N == 7) STATEMENT(6, 7, PLACE); \
  if constexpr (N == 8) STATEMENT(7, 8, PLACE); \
  if constexpr (N == 9) STATEMENT(8, 9, PLACE)

// The operands that are only read may lie ANYWHERE, or must lie in MEMORY. Long numbers leave no registers
// for them, and gcc's allocator, if it is left to find that out, shuffles them about, fails, or loops for
// ever.
#define ECBENCH_PLACED(STATEMENT, in_memory) \
  if constexpr (in_memory) {                 \
    ECBENCH_FOR_LENGTH(STATEMENT, MEMORY);   \
  } else {                                   \
    ECBENCH_FOR_LENGTH(STATEMENT, ANYWHERE); \
  }

// clang-format off
#define ECBENCH_NEXT_T(i, j) , [t##j] "+&r"(t[j])
#define ECBENCH_TERM_ANYWHERE(i, j) , [x##j] "rme"(x[(j) < Given ? (j) : 0])
#define ECBENCH_TERM_MEMORY(i, j) , [x##j] "me"(x[(j) < Given ? (j) : 0])
#define ECBENCH_OLD_T(i, j) , [t##i] "+&r"(t[i])
#define ECBENCH_NEW_T(i, j) , [t##i] "=&r"(t[i])
#define ECBENCH_FACTOR_ANYWHERE(i, j) , [a##i] "rm"(a[i])
#define ECBENCH_FACTOR_MEMORY(i, j) , [a##i] "m"(a[i])

// The words of x from Given on are immediate zeros, and their operands only repeat x[0]. The operands run out
// before a tenth word of x, so `terms` is m or less.
#define ECBENCH_CARRY(OP, j) \
  ".if " #j " < %c[given]\n" OP " %[x" #j "], %[t" #j "]\n .else\n" OP " $0, %[t" #j "]\n .endif\n"
#define ECBENCH_adc(i, j) ECBENCH_CARRY("adc", j)
#define ECBENCH_sbb(i, j) ECBENCH_CARRY("sbb", j)
#define ECBENCH_CHAIN(first, next, m, terms, PLACE)                      \
  asm(#first " %[x0], %[t0]\n" ECBENCH_BELOW_##terms(ECBENCH_##next)     \
      ".if " #m " > " #terms "\n" #next " $0, %[t" #m "]\n .endif"       \
      : [t0] "+&r"(t[0]) ECBENCH_BELOW_##m(ECBENCH_NEXT_T)               \
      : [given] "n"(Given), [x0] "rme"(x[0]) ECBENCH_BELOW_##terms(ECBENCH_TERM_##PLACE) : "cc")
#define ECBENCH_ADD(m, n, PLACE) ECBENCH_CHAIN(add, adc, m, m, PLACE)
#define ECBENCH_SUBTRACT(m, n, PLACE) ECBENCH_CHAIN(sub, sbb, m, m, PLACE)

// The same, with what is carried out as a mask.
#define ECBENCH_MASK_CHAIN(first, next, m, PLACE)                                       \
  asm(#first " %[x0], %[t0]\n" ECBENCH_BELOW_##m(ECBENCH_##next) "sbb %[out], %[out]"   \
      : [out] "=r"(out), [t0] "+&r"(t[0]) ECBENCH_BELOW_##m(ECBENCH_NEXT_T)             \
      : [given] "n"(Given), [x0] "rme"(x[0]) ECBENCH_BELOW_##m(ECBENCH_TERM_##PLACE) : "cc")
#define ECBENCH_ADD_OUT(m, n, PLACE) ECBENCH_MASK_CHAIN(add, adc, m, PLACE)
#define ECBENCH_SUBTRACT_OUT(m, n, PLACE) ECBENCH_MASK_CHAIN(sub, sbb, m, PLACE)

#define ECBENCH_MOVE_IF(i, j) "cmovnz %[a" #i "], %[t" #i "]\n"
#define ECBENCH_ASSIGN_IF(m, n, PLACE)                                                  \
  asm("test %[condition], %[condition]\n" ECBENCH_BELOW_##n(ECBENCH_MOVE_IF)            \
      : [t0] "+&r"(t[0]) ECBENCH_BELOW_##m(ECBENCH_NEXT_T)                              \
      : [condition] "r"(condition) ECBENCH_BELOW_##n(ECBENCH_FACTOR_##PLACE) : "cc")

// Each high half lands in the word above, where the next low half is added to it.
#define ECBENCH_SET_STEP(i, j)                                           \
  ".if " #i " == 0\n mulx %[a0], %[t0], %[t1]\n .else\n"                 \
  "mulx %[a" #i "], %[low], %[t" #j "]\n"                                \
  ".if " #i " == 1\n add %[low], %[t1]\n .else\n adc %[low], %[t" #i "]\n .endif\n .endif\n"
#define ECBENCH_SET_ROW(m, n, PLACE)                                            \
  asm(ECBENCH_BELOW_##n(ECBENCH_SET_STEP)                                \
      ".if " #n " > 1\n adc $0, %[t" #n "]\n .endif"                     \
      : [low] "=&r"(low), [t##n] "=&r"(t[n]) ECBENCH_BELOW_##n(ECBENCH_NEW_T) \
      : "d"(b) ECBENCH_BELOW_##n(ECBENCH_FACTOR_##PLACE) : "cc")

// adox takes no immediate, and neither a register nor an operand is left for a zero. The linker merges these.
#define ECBENCH_ZERO_IN_MEMORY ".Lzero%=(%%rip)"
#define ECBENCH_DEFINE_ZERO \
  ".pushsection .rodata.cst8, \"aM\", @progbits, 8\n .balign 8\n .Lzero%=: .quad 0\n .popsection"

// Low halves ride the carry flag and high halves the overflow flag. The new top word is scratch until the end.
#define ECBENCH_ADD_STEP(i, j)                                           \
  "mulx %[a" #i "], %[low], %[top]\n adcx %[low], %[t" #i "]\n adox %[top], %[t" #j "]\n"
#define ECBENCH_ADD_ROW(m, n, PLACE)                                            \
  asm("xor %k[low], %k[low]\n" ECBENCH_BELOW_##m(ECBENCH_ADD_STEP)       \
      "mulx %[a" #m "], %[low], %[top]\n adcx %[low], %[t" #m "]\n"      \
      "adox " ECBENCH_ZERO_IN_MEMORY ", %[top]\n adc $0, %[top]\n" ECBENCH_DEFINE_ZERO \
      : [low] "=&r"(low), [top] "=&r"(t[n]) ECBENCH_BELOW_##n(ECBENCH_OLD_T) \
      : "d"(b) ECBENCH_BELOW_##n(ECBENCH_FACTOR_##PLACE) : "cc")

// The doubling rides the carry flag and the squares the overflow flag.
#define ECBENCH_PAIR(i, j) , [even##i] "+&r"(t[2 * (i)]), [odd##i] "+&r"(t[2 * (i) + 1])
#define ECBENCH_ROOT_ANYWHERE(i, j) , [a##j] "rm"(a[j])
#define ECBENCH_ROOT_MEMORY(i, j) , [a##j] "m"(a[j])
#define ECBENCH_DOUBLE_PAIR(i)                                           \
  "adcx %[even" #i "], %[even" #i "]\n adox %[low], %[even" #i "]\n"     \
  "adcx %[odd" #i "], %[odd" #i "]\n adox %[high], %[odd" #i "]\n"
#define ECBENCH_SQUARE_STEP(i, j) "mov %[a" #j "], %%rdx\n mulx %%rdx, %[low], %[high]\n" ECBENCH_DOUBLE_PAIR(j)
#define ECBENCH_SQUARES(m, n, PLACE)                                     \
  asm("xor %%edx, %%edx\n" ECBENCH_DOUBLE_PAIR(0) ECBENCH_BELOW_##m(ECBENCH_SQUARE_STEP) \
      ".if %c[last] == 0\n"                                              \
      "mov $0, %k[low]\n mov $0, %k[high]\n adcx %[low], %[low]\n adox %[high], %[low]\n .endif" \
      : [low] "+&r"(low), [high] "+&r"(high) ECBENCH_BELOW_##n(ECBENCH_PAIR) \
      : [last] "n"(Last ? 1 : 0) ECBENCH_BELOW_##m(ECBENCH_ROOT_##PLACE) : "rdx", "cc")
// clang-format on

namespace ecbench::chains {

/// PortableChains on mulx, adcx and adox.
struct AdxChains {
  static constexpr std::size_t short_words = 4;

  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static void add(Word* t, const Word* x) {
    static_assert(N <= 10 && Given <= 9);
    ECBENCH_PLACED(ECBENCH_ADD, N + Given > 14)
    if constexpr (N == 10) ECBENCH_CHAIN(add, adc, 9, 8, MEMORY);
  }

  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static void subtract(Word* t, const Word* x) {
    static_assert(N <= 10 && Given <= 9);
    ECBENCH_PLACED(ECBENCH_SUBTRACT, N + Given > 14)
    if constexpr (N == 10) ECBENCH_CHAIN(sub, sbb, 9, 8, MEMORY);
  }

  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static Word add_with_carry(Word* t, const Word* x) {
    Word out;
    ECBENCH_PLACED(ECBENCH_ADD_OUT, N + Given > 13)
    return out;
  }

  template <std::size_t N, std::size_t Given = N>
  ECBENCH_INLINE static Word subtract_with_borrow(Word* t, const Word* x) {
    Word out;
    ECBENCH_PLACED(ECBENCH_SUBTRACT_OUT, N + Given > 13)
    return out;
  }

  template <std::size_t N>
  ECBENCH_INLINE static void assign_if(Word condition, Word* t,
                                       const Word* a){ECBENCH_PLACED(ECBENCH_ASSIGN_IF, N > 6)}

  ECBENCH_INLINE static WordPair multiply(Word a, Word b) {
    Word low, high;
    asm("mulx %3, %0, %1" : "=r"(low), "=r"(high) : "d"(a), "rm"(b));
    return {low, high};
  }

  template <int Shift>
  ECBENCH_INLINE static Word shift_right(Word low, Word high) {
    asm("shrd %2, %1, %0" : "+r"(low) : "r"(high), "n"(Shift) : "cc");
    return low;
  }

  template <std::size_t N, std::size_t Whole>
  ECBENCH_INLINE static void set_row(Word* t, const Word* a, Word b) {
    static_assert(N <= 9);
    Word low;
    ECBENCH_PLACED(ECBENCH_SET_ROW, Whole > short_words)
  }

  template <std::size_t N, std::size_t Whole>
  ECBENCH_INLINE static void add_row(Word* t, const Word* a, Word b) {
    static_assert(N <= 9);
    Word low;
    ECBENCH_PLACED(ECBENCH_ADD_ROW, Whole > short_words)
  }

  template <std::size_t N, std::size_t Whole, bool First, bool Last>
  ECBENCH_INLINE static Word double_and_add_squares(Word* t, const Word* a, Word carry) {
    const WordPair square = multiply(a[0], a[0]);
    Words<2> first{square.low, square.high};
    if constexpr (!First) add<2>(first.data(), Words<2>{carry, 0}.data());
    Word low = first[0], high = first[1];
    static_assert(N <= 4);
    ECBENCH_PLACED(ECBENCH_SQUARES, Whole > short_words)
    return low;
  }
};

}  // namespace ecbench::chains

#endif
