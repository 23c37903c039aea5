#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/field/natural.hpp"
#include "core/tuned/tuned.hpp"

namespace ecbench::tuned {

/// The complete Edwards curve x^2 + y^2 = 1 + d x^2 y^2 of RFC 7836, in which d is no square. The maps are
/// x = (u - t) / v, y = (u - t - s) / (u - t + s) and u = s (1 + y) / (1 - y) + t, v = (u - t) / x.
struct EdwardsParameters {
  Natural d, s, t;
};

/// v^2 = u^3 + a u + b over GF(p), with (gx, gy) of prime order n. Without an Edwards model, a = -3 and the
/// cofactor is 1; with one, the cofactor is 4.
struct Parameters {
  Natural p, a, b, gx, gy, n;
  std::optional<EdwardsParameters> edwards;
};

/// Lower-case digits only.
constexpr Natural from_hex(std::string_view digits) {
  Natural value;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const char digit = digits[digits.size() - 1 - i];
    value.words[i / 16] |= static_cast<std::uint64_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10)
                           << (4 * (i % 16));
  }
  return value;
}

/// In the order of CurveId.
inline constexpr std::array<Parameters, curve_names.size()> curve_parameters{
    // P-192: FIPS 186-4 D.1.2.1
    Parameters{
        .p = from_hex("fffffffffffffffffffffffffffffffeffffffffffffffff"),
        .a = from_hex("fffffffffffffffffffffffffffffffefffffffffffffffc"),
        .b = from_hex("64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1"),
        .gx = from_hex("188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012"),
        .gy = from_hex("7192b95ffc8da78631011ed6b24cdd573f977a11e794811"),
        .n = from_hex("ffffffffffffffffffffffff99def836146bc9b1b4d22831"),
    },
    // P-224: FIPS 186-4 D.1.2.2
    Parameters{
        .p = from_hex("ffffffffffffffffffffffffffffffff000000000000000000000001"),
        .a = from_hex("fffffffffffffffffffffffffffffffefffffffffffffffffffffffe"),
        .b = from_hex("b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4"),
        .gx = from_hex("b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21"),
        .gy = from_hex("bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34"),
        .n = from_hex("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d"),
    },
    // P-256: FIPS 186-4 D.1.2.3
    Parameters{
        .p = from_hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"),
        .a = from_hex("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc"),
        .b = from_hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"),
        .gx = from_hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
        .gy = from_hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"),
        .n = from_hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"),
    },
    // P-384: FIPS 186-4 D.1.2.4
    Parameters{
        .p = from_hex("ffffffffffffffffffffffff"
                      "fffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff"),
        .a = from_hex("ffffffffffffffffffffffff"
                      "fffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffc"),
        .b = from_hex("b3312fa7e23ee7e4988e056b"
                      "e3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef"),
        .gx = from_hex("aa87ca22be8b05378eb1c71e"
                       "f320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7"),
        .gy = from_hex("3617de4a96262c6f5d9e98bf"
                       "9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f"),
        .n = from_hex("ffffffffffffffffffffffff"
                      "ffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973"),
    },
    // P-521: FIPS 186-4 D.1.2.5
    Parameters{
        .p = from_hex("1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"),
        .a = from_hex("1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc"),
        .b = from_hex("51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b48991"
                      "8ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00"),
        .gx = from_hex("c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af60"
                       "6b4d3dbaa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66"),
        .gy = from_hex("11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17"
                       "273e662c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650"),
        .n = from_hex("1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "fffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409"),
    },
    // gost-256-a: RFC 7836
    Parameters{
        .p = from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97"),
        .a = from_hex("c2173f1513981673af4892c23035a27ce25e2013bf95aa33b22c656f277e7335"),
        .b = from_hex("295f9bae7428ed9ccc20e7c359a9d41a22fccd9108e17bf7ba9337a6f8ae9513"),
        .gx = from_hex("91e38443a5e82c0d880923425712b2bb658b9196932e02c78b2582fe742daa28"),
        .gy = from_hex("32879423ab1a0375895786c4bb46e9565fde0b5344766740af268adb32322e5c"),
        .n = from_hex("400000000000000000000000000000000fd8cddfc87b6635c115af556c360c67"),
        .edwards =
            EdwardsParameters{
                .d = from_hex("605f6b7c183fa81578bc39cfad518132b9df62897009af7e522c32d6dc7bffb"),
                .s = from_hex("7e7e82520f9f015faa1d0f18c14ab9fb35188275da3fd94206b74f34a48e0ecd"),
                .t = from_hex("100fe73f595ff158e974b44d478d9588744fe5c192ac47ea63075dce7a14aaa"),
            },
    },
    // gost-256-b: RFC 4357; RFC 9215
    Parameters{
        .p = from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97"),
        .a = from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd94"),
        .b = from_hex("a6"),
        .gx = from_hex("1"),
        .gy = from_hex("8d91e471e0989cda27df505a453f2b7635294f2ddf23e3b122acc99c9e9f1e14"),
        .n = from_hex("ffffffffffffffffffffffffffffffff6c611070995ad10045841b09b761b893"),
    },
    // gost-512-a: RFC 7836
    Parameters{
        .p = from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc7"),
        .a = from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc4"),
        .b = from_hex("e8c2505dedfc86ddc1bd0b2b6667f1da34b82574761cb0e879bd081c"
                      "fd0b6265ee3cb090f30d27614cb4574010da90dd862ef9d4ebee4761503190785a71c760"),
        .gx = from_hex("3"),
        .gy = from_hex("7503cfe87a836ae3a61b8816e25450e6ce5e1c93acf1abc1778064fd"
                       "cbefa921df1626be4fd036e93d75e6a50e3a41e98028fe5fc235f5b889a589cb5215f2a4"),
        .n = from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "ffffffff27e69532f48d89116ff22b8d4e0560609b4b38abfad2b85dcacdb1411f10b275"),
    },
    // gost-512-c: RFC 7836
    Parameters{
        .p = from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffdc7"),
        .a = from_hex("dc9203e514a721875485a529d2c722fb187bc8980eb866644de41c68"
                      "e143064546e861c0e2c9edd92ade71f46fcf50ff2ad97f951fda9f2a2eb6546f39689bd3"),
        .b = from_hex("b4c4ee28cebc6c2c8ac12952cf37f16ac7efb6a9f69f4b57ffda2e4f"
                      "0de5ade038cbc2fff719d2c18de0284b8bfef3b52b8cc7a5f5bf0a3c8d2319a5312557e1"),
        .gx = from_hex("e2e31edfc23de7bdebe241ce593ef5de2295b7a9cbaef021d385f707"
                       "4cea043aa27272a7ae602bf2a7b9033db9ed3610c6fb85487eae97aac5bc7928c1950148"),
        .gy = from_hex("f5ce40d95b5eb899abbccff5911cb8577939804d6527378b8c108c3d"
                       "2090ff9be18e2d33e3021ed2ef32d85822423b6304f726aa854bae07d0396e9a9addc40f"),
        .n = from_hex("3fffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                      "ffffffffc98cdba46506ab004c33a9ff5147502cc8eda9e7a769a12694623cef47f023ed"),
        .edwards =
            EdwardsParameters{
                .d = from_hex("9e4f5d8c017d8d9f13a5cf3cdf5bfe4dab402d54198e31ebde28a062"
                              "1050439ca6b39e0a515c06b304e2ce43e79e369e91a0cfc2bc2a22b4ca302dbb33ee7550"),
                .s = from_hex("186c289cffa09c983b168c30c829006c952ff4aaf99c73850875d7e7"
                              "7bebef18d653187d6ba8fe533ec74c6f061872585b97cc0f50f57752cd73f4913304621e"),
                .t = from_hex("9a628f975594ecefd89ba28a2539ffb79c8ab238aeed0851fa5c1abb"
                              "02b80b44c6734501b83a011dd625cd0b5145091a6d9acd4b1f5c5b1e21b2b249ddfd1271"),
            },
    },
};

constexpr const Parameters& parameters(CurveId curve) {
  return curve_parameters[static_cast<std::size_t>(curve)];
}

}  // namespace ecbench::tuned
