#pragma once

#include <array>
#include <cstddef>
#include <tuple>

#include "core/tuned/design.hpp"
#include "core/tuned/tuned.hpp"

namespace ecbench::tuned {

/// In the order of CurveId. Each is what `derive` gives for the curve of that name: a test holds it so, and
/// prints the entry for a new name.
inline constexpr std::array<Design, curve_names.size()> designs{{
    // P-192
    {.curve = {from_hex("fffffffffffffffffffffffffffffffeffffffffffffffff"),
               from_hex("fffffffffffffffffffffffffffffffefffffffffffffffc"),
               from_hex("64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1"),
               from_hex("188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012"),
               from_hex("7192b95ffc8da78631011ed6b24cdd573f977a11e794811"),
               from_hex("ffffffffffffffffffffffff99def836146bc9b1b4d22831")}},
    // P-224
    {.curve = {from_hex("ffffffffffffffffffffffffffffffff000000000000000000000001"),
               from_hex("fffffffffffffffffffffffffffffffefffffffffffffffffffffffe"),
               from_hex("b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4"),
               from_hex("b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21"),
               from_hex("bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34"),
               from_hex("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d")}},
    // P-256
    {.curve = {from_hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"),
               from_hex("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc"),
               from_hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"),
               from_hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
               from_hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"),
               from_hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551")}},
    // P-384
    {.curve = {from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff000000000000"
                        "0000ffffffff"),
               from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff000000000000"
                        "0000fffffffc"),
               from_hex("b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85"
                        "c8edd3ec2aef"),
               from_hex("aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a54"
                        "5e3872760ab7"),
               from_hex("3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a43"
                        "1d7c90ea0e5f"),
               from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec"
                        "196accc52973")}},
    // P-521
    {.curve = {from_hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                        "fffffffffffffffffffffffffffffffffffffffffffffff"),
               from_hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                        "ffffffffffffffffffffffffffffffffffffffffffffffc"),
               from_hex("51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e937b16"
                        "52c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00"),
               from_hex("c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dbaa14b5e77efe75928fe"
                        "1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66"),
               from_hex("11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c97ee72995ef42640c"
                        "550b9013fad0761353c7086a272c24088be94769fd16650"),
               from_hex("1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7"
                        "fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409")}},
    // gost-256-a
    {.curve = {from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97"),
               from_hex("c2173f1513981673af4892c23035a27ce25e2013bf95aa33b22c656f277e7335"),
               from_hex("295f9bae7428ed9ccc20e7c359a9d41a22fccd9108e17bf7ba9337a6f8ae9513"),
               from_hex("91e38443a5e82c0d880923425712b2bb658b9196932e02c78b2582fe742daa28"),
               from_hex("32879423ab1a0375895786c4bb46e9565fde0b5344766740af268adb32322e5c"),
               from_hex("400000000000000000000000000000000fd8cddfc87b6635c115af556c360c67"),
               EdwardsParameters{from_hex("605f6b7c183fa81578bc39cfad518132b9df62897009af7e522c32d6dc7bffb"),
                                 from_hex("7e7e82520f9f015faa1d0f18c14ab9fb35188275da3fd94206b74f34a48e0ecd"),
                                 from_hex("100fe73f595ff158e974b44d478d9588744fe5c192ac47ea63075dce7a14aaa"),
                                 from_hex("1"), from_hex("1")}},
     .reach = Reach::complete},
    // gost-256-b
    {.curve = {from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd97"),
               from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd94"), from_hex("a6"),
               from_hex("1"), from_hex("8d91e471e0989cda27df505a453f2b7635294f2ddf23e3b122acc99c9e9f1e14"),
               from_hex("ffffffffffffffffffffffffffffffff6c611070995ad10045841b09b761b893")}},
    // gost-512-a
    {.curve = {from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                        "fffffffffffffffffffffffffffffffffffffffffdc7"),
               from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                        "fffffffffffffffffffffffffffffffffffffffffdc4"),
               from_hex("e8c2505dedfc86ddc1bd0b2b6667f1da34b82574761cb0e879bd081cfd0b6265ee3cb090f30d27614cb4"
                        "574010da90dd862ef9d4ebee4761503190785a71c760"),
               from_hex("3"),
               from_hex("7503cfe87a836ae3a61b8816e25450e6ce5e1c93acf1abc1778064fdcbefa921df1626be4fd036e93d75"
                        "e6a50e3a41e98028fe5fc235f5b889a589cb5215f2a4"),
               from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff27e69532f48d89116ff2"
                        "2b8d4e0560609b4b38abfad2b85dcacdb1411f10b275")}},
    // gost-512-c
    {.curve = {from_hex("ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                        "fffffffffffffffffffffffffffffffffffffffffdc7"),
               from_hex("dc9203e514a721875485a529d2c722fb187bc8980eb866644de41c68e143064546e861c0e2c9edd92ade"
                        "71f46fcf50ff2ad97f951fda9f2a2eb6546f39689bd3"),
               from_hex("b4c4ee28cebc6c2c8ac12952cf37f16ac7efb6a9f69f4b57ffda2e4f0de5ade038cbc2fff719d2c18de0"
                        "284b8bfef3b52b8cc7a5f5bf0a3c8d2319a5312557e1"),
               from_hex("e2e31edfc23de7bdebe241ce593ef5de2295b7a9cbaef021d385f7074cea043aa27272a7ae602bf2a7b9"
                        "033db9ed3610c6fb85487eae97aac5bc7928c1950148"),
               from_hex("f5ce40d95b5eb899abbccff5911cb8577939804d6527378b8c108c3d2090ff9be18e2d33e3021ed2ef32"
                        "d85822423b6304f726aa854bae07d0396e9a9addc40f"),
               from_hex("3fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc98cdba46506ab004c33"
                        "a9ff5147502cc8eda9e7a769a12694623cef47f023ed"),
               EdwardsParameters{from_hex("9e4f5d8c017d8d9f13a5cf3cdf5bfe4dab402d54198e31ebde28a0621050439ca6"
                                          "b39e0a515c06b304e2ce43e79e369e91a0cfc2bc2a22b4ca302dbb33ee7550"),
                                 from_hex("186c289cffa09c983b168c30c829006c952ff4aaf99c73850875d7e77bebef18d6"
                                          "53187d6ba8fe533ec74c6f061872585b97cc0f50f57752cd73f4913304621e"),
                                 from_hex("9a628f975594ecefd89ba28a2539ffb79c8ab238aeed0851fa5c1abb02b80b44c6"
                                          "734501b83a011dd625cd0b5145091a6d9acd4b1f5c5b1e21b2b249ddfd1271"),
                                 from_hex("1"), from_hex("1")}},
     .reach = Reach::complete},
    // secp256k1
    {.curve = {from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"), from_hex("0"),
               from_hex("7"), from_hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
               from_hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"),
               from_hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141")},
     .glv = Glv{from_hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee"),
                129,
                5,
                {{
                    {from_hex("e4437ed6010e88286f547fa90abfe4c4221208ac9df506c6"),
                     {from_hex("fffffffffffffffeeb35af08571d0c09a83eef7262bb3028"),
                      from_hex("ffffffffffffffffcf792dde582b943217936f1b6d7b14eb")}},
                    {from_hex("3086d221a7d46bcde86c90e49284eb153daa8a1471e8ca7f"),
                     {from_hex("ffffffffffffffffcf792dde582b943217936f1b6d7b14eb"),
                      from_hex("e4437ed6010e88286f547fa90abfe4c3")}},
                }}},
     .standard = StandardCurve::secp256k1},
    // curve25519
    {.curve = {from_hex("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"),
               from_hex("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa984914a144"),
               from_hex("7b425ed097b425ed097b425ed097b425ed097b425ed097b4260b5e9c7710c864"),
               from_hex("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad245a"),
               from_hex("20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9"),
               from_hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"),
               EdwardsParameters{
                   from_hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3"),
                   from_hex("1"),
                   from_hex("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad2451"),
                   from_hex("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffec"),
                   from_hex("70d9120b9f5ff9442d84f723fc03b0813a5e2c2eb482e57d3391fb5500ba81e7")}},
     .reach = Reach::complete,
     .standard = StandardCurve::curve25519,
     .a24 = 121666},
    // SM2
    {.curve = {from_hex("fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff"),
               from_hex("fffffffeffffffffffffffffffffffffffffffff00000000fffffffffffffffc"),
               from_hex("28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93"),
               from_hex("32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7"),
               from_hex("bc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0"),
               from_hex("fffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123")}},
    // BLS12-381
    {.curve = {from_hex("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9fe"
                        "ffffffffaaab"),
               from_hex("0"), from_hex("4"),
               from_hex("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3a"
                        "f00adb22c6bb"),
               from_hex("8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa2"
                        "32946c5e7e1"),
               from_hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001")},
     .reach = Reach::subgroup,
     .glv = Glv{from_hex("1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bf"
                         "d00000000aaac"),
                128,
                5,
                {{
                    {from_hex("2355094edfede377c"),
                     {from_hex("ffffffffffffffffffffffffffffffffffffffffffffffff"),
                      from_hex("ffffffffffffffff53ba5bfefffe5bfdffffffff00000000")}},
                    {from_hex("17c6becf1e01faadd63f6e522f6cfee30389f49a7268bf7a3"),
                     {from_hex("ffffffffffffffff53ba5bfefffe5bfdffffffff00000001"), from_hex("1")}},
                }}}},
}};

inline constexpr auto curve_parameters =
    std::apply([](const auto&... design) { return std::array{design.curve...}; }, designs);

constexpr const Parameters& parameters(CurveId curve) {
  return designs[static_cast<std::size_t>(curve)].curve;
}

constexpr bool is_listed(CurveId curve) { return static_cast<std::size_t>(curve) < designs.size(); }

/// What the templates read. A piece for a curve that is not listed begins by specialising it.
template <CurveId Curve>
inline constexpr Design design_of = designs[static_cast<std::size_t>(Curve)];

}  // namespace ecbench::tuned
