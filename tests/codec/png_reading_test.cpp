#include <bit>
#include <random>

#include <zlib.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/codec/png_chunks.hpp>

#include "patterns.hpp"
#include "support/support.hpp"

namespace tw::test::pictures {

std::string big_endian(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

std::string chunk(const std::string& type, const std::string& data) {
    const std::string guarded = type + data;
    return big_endian(data.size()) + guarded +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(guarded.data()), guarded.size()));
}

/// With a random filter for each row, cut into chunks of random sizes. `spoil` may change the filtered rows.
std::string filtered_png(const Image& image, int pixel_bytes, std::mt19937& random,
                         const std::function<void(std::string&)>& spoil = {}) {
    const auto byte_at = [&](int i, int y) -> int {
        return i < 0 || y < 0
                   ? 0
                   : std::bit_cast<std::array<std::uint8_t, 4>>(image[{i / pixel_bytes, y}])[i % pixel_bytes];
    };
    std::string rows;
    for (int y = 0; y < image.height(); ++y) {
        const std::size_t filter = random() % 5;
        rows += static_cast<char>(filter);
        for (int i = 0; i < image.width() * pixel_bytes; ++i) {
            const std::array near{byte_at(i - pixel_bytes, y), byte_at(i, y - 1), byte_at(i - pixel_bytes, y - 1)};
            const int paeth =
                std::ranges::min(near, {}, [&](int n) { return std::abs(near[0] + near[1] - near[2] - n); });
            rows += static_cast<char>(byte_at(i, y) -
                                      std::array{0, near[0], near[1], (near[0] + near[1]) / 2, paeth}[filter]);
        }
    }
    if (spoil) spoil(rows);
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size(),
              static_cast<int>(random() % 10));
    packed.resize(size);

    std::string png =
        std::string(png_signature) + chunk("IHDR", big_endian(image.width()) + big_endian(image.height()) +
                                                       std::string{8, pixel_bytes == 4 ? '\6' : '\2', 0, 0, 0});
    const std::size_t most = std::size_t{4} << random() % 16;
    for (std::size_t at = 0, count = 0; at < packed.size(); at += count) {
        count = at == 0 ? 1 + random() % most : random() % most;
        png += chunk("IDAT", packed.substr(at, count));
    }
    return png + chunk("IEND", "");
}

TEST(PngReading, UndoesEveryFilterHoweverTheFileIsCut) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        const int most = round < 38 ? 50 : 500;
        const Size size{static_cast<int>(1 + random() % 50) + most - 50,
                        static_cast<int>(1 + random() % 50) + (most - 50) / 4};
        const Image image = noise(size, round % 2 == 0);
        const std::string png = filtered_png(image, 3 + round % 2, random);
        ASSERT_EQ(require(decode_image(png, "a.png")), image) << round;

        const TopDecoder decode = top_decoder(png, "a.png");
        Image top;
        for (const int rows : {1, size.height / 2 + 1, 1, size.height}) require(decode(top, rows));
        ASSERT_EQ(top, image) << round;
    }
}

TEST(PngReading, RowsThatWereChangedDoNotSpoilThoseBelow) {
    std::mt19937 random(2);
    const Image image = noise({8, 20}, false);
    const TopDecoder decode = top_decoder(filtered_png(image, 4, random), "a.png");
    Image top;
    for (int y = 0; y < image.height(); ++y) {
        require(decode(top, y + 1));
        ASSERT_EQ(top.cropped({0, y, 8, 1}), image.cropped({0, y, 8, 1}));
        ASSERT_EQ(top.height(), y + 1);
        top.fill(top.bounds(), {});
    }
}

TEST(PngReading, RefusesMissingRowsAndUnknownFiltersBehindRightCrcs) {
    const std::array<std::function<void(std::string&)>, 2> spoilers{[](std::string& rows) { rows.pop_back(); },
                                                                    [](std::string& rows) { rows[1 + 8 * 4] = 5; }};
    std::mt19937 random(3);
    for (const auto& spoil : spoilers) {
        const std::string png = filtered_png(noise({8, 8}, false), 4, random, spoil);
        Image top;
        EXPECT_EQ(decode_image(png, "a.png").error().code, "bad-image");
        EXPECT_EQ(top_decoder(png, "a.png")(top, 8).error().code, "bad-image");
    }
}

TEST(PngReading, TheClearColourOfAnRgbPictureIsClear) {
    std::mt19937 random(4);
    std::string png = filtered_png(Image({2, 2}, {1, 2, 3, 255}), 3, random);
    png.insert(png.find("IDAT") - 4, chunk("tRNS", {0, 1, 0, 2, 0, 3}));
    EXPECT_EQ(require(decode_image(png, "a.png")), Image({2, 2}, {1, 2, 3, 0}));
}

}  // namespace tw::test::pictures
