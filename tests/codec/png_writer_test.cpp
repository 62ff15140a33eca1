#include <cmath>
#include <random>
#include <set>

#include <zlib.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/codec/png_writer.hpp>

#include "patterns.hpp"
#include "support/support.hpp"

namespace tw::test::pictures {

template <class P>
std::string written(const PngFormat& format, std::span<const P> pixels) {
    std::string bytes;
    PngWriter writer(
        [&](std::string_view more) -> Result<> {
            bytes += more;
            return {};
        },
        format);
    require(writer.write([&](Rect part, void* out, std::ptrdiff_t stride) {
        for (int y = 0; y < part.height; ++y)
            std::copy_n(&pixels[1UZ * (part.y + y) * format.size.width + part.x], part.width,
                        static_cast<P*>(out) + y * stride);
    }));
    return bytes;
}

/// The filtered rows; empty if they are damaged. The reader skips the zlib checksum, so zlib itself is asked.
std::string unpacked(std::string_view png, std::size_t most) {
    std::string stream;
    for (const PngChunk& chunk : require(png_chunks(png, "out.png")))
        if (chunk.type() == "IDAT") stream += chunk.data();
    std::string raw(most, '\0');
    uLongf size = raw.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(raw.data()), &size,
                                  reinterpret_cast<const Bytef*>(stream.data()), stream.size());
    return raw.substr(0, status == Z_OK ? size : 0);
}

void expect_round_trip(const Image& image, PngFormat format) {
    format.size = image.size();
    const std::string bytes = written(format, image.pixels());
    EXPECT_EQ(require(decode_image(bytes, "out.png")), image);
    EXPECT_FALSE(unpacked(bytes, image.size().area() * 5).empty());
}

TEST(PngWriter, KeepsEveryPixelAtAnySizeOnEachVectorTarget) {
    std::mt19937 random(1);
    for (int round = 0; round < 24; ++round) {
        const bool opaque = round % 2 == 0;
        const Size size{static_cast<int>(1 + random() % 70), static_cast<int>(1 + random() % 40)};
        expect_round_trip(noise(size, opaque),
                          {.opaque = opaque, .compression = round % 4 < 2 ? Compression::fast : Compression::best});
    }
}

TEST(PngWriter, JoinsManyBands) {
    expect_round_trip(noise({700, 500}, false), {.row_multiple = 16});
    expect_round_trip(noise({700, 300}, true), {.opaque = true, .compression = Compression::best});
}

TEST(PngWriter, CutsARowThatIsTooWideForMemoryIntoStretches) {
    expect_round_trip(noise({600'000, 2}, true), {.opaque = true});
}

TEST(PngWriter, FiltersSmoothArt) {
    const Image ramp = painted({600, 600}, [](int x, int y) {
        return Color::rgb(x * 0x010000 + (x + y) % 256 * 0x0100 + (x * x / 64 + y) % 256);
    });
    expect_round_trip(ramp, {.opaque = true});
    EXPECT_LT(written({.size = ramp.size(), .opaque = true}, ramp.pixels()).size(), 60'000U);
}

/// Rows of tiles picked at random. A tile has flat, striped and speckled parts, so it holds repeats of every length.
Image tiled(Size size, Size tile, std::uint32_t seed, bool opaque) {
    return painted(size, [&](int x, int y) {
        const int kind =
            static_cast<int>(pick(hash_cell({x / tile.width / (1 + y / tile.height % 9), y / tile.height}, seed), 12));
        const Cell inside{x % tile.width, y % tile.height};
        const std::uint32_t shade = kind < 3 ? 0 : kind < 5 ? inside.x % 3 : pick(hash_cell(inside, kind), 6);
        const std::uint32_t bits = hash_cell({kind, static_cast<int>(shade)}, 7);
        return Color::rgb(bits, opaque ? 255 : bits >> 24);
    });
}

/// With a palette of greys, so that the red of each pixel is its index.
std::string written_as_greys(Image& image) {
    PngFormat format{.size = image.size()};
    for (std::uint32_t i = 0; i < 256; ++i) format.palette.push_back(Color::rgb(i * 0x010101));
    std::vector<std::uint8_t> indexes;
    for (Color& color : image.pixels()) color = format.palette[indexes.emplace_back(color.r)];
    return written<std::uint8_t>(format, indexes);
}

TEST(PngWriter, KeepsTileArtOfAnyShapeAndDepth) {
    std::mt19937 random(2);
    const auto up_to = [&](int most) { return static_cast<int>(1 + random() % most); };
    for (int round = 0; round < 90; ++round) {
        const int width = up_to(round % 3 == 0 ? 12'000 : round % 3 == 1 ? 600 : 6);
        Image image = tiled({width, up_to(120'000 / width)}, {up_to(140), up_to(24)}, round, round % 2 == 0);
        SCOPED_TRACE(round);
        expect_round_trip(image, {.opaque = round % 2 == 0});
        const std::string bytes = written_as_greys(image);
        EXPECT_EQ(require(decode_image(bytes, "out.png")), image);
    }
}

TEST(PngWriter, KeepsRunsOfEveryLengthAroundTheLongestCopy) {
    for (int width = 250; width < 270; ++width) {
        Image image({width, 1}, white);
        const std::string bytes = written_as_greys(image);
        EXPECT_EQ(require(decode_image(bytes, "out.png")), image);
    }
}

TEST(PngWriter, KeepsALargeBusyPictureWithAPalette) {
    Image image = noise({2048, 2048}, true);
    const std::string bytes = written_as_greys(image);
    EXPECT_EQ(require(decode_image(bytes, "out.png")), image);
    EXPECT_FALSE(unpacked(bytes, image.size().area() * 2).empty());
}

TEST(PngWriter, PacksTileArtSmallerThanZlibWithAdaptiveFilters) {
    for (const Size tile : {Size{16, 16}, Size{21, 13}, Size{48, 48}}) {
        const Image image = tiled({1500, 400}, tile, 3, false);
        const std::size_t fast = written({.size = image.size()}, image.pixels()).size();
        EXPECT_LT(fast, encode_png(image).size());
        EXPECT_LE(written({.size = image.size(), .compression = Compression::best}, image.pixels()).size(), fast);
    }
}

TEST(PngWriter, PredictsFromThreeNeighboursWhereThatIsSmallestOnEachVectorTarget) {
    // Smooth waves, with stray pixels that meet every branch of the predictor.
    const Image image = painted({301, 300}, [](int x, int y) {
        const auto wave = [&](double across, double down) {
            return static_cast<std::uint8_t>(128 + 120 * std::sin(x / across) * std::sin(y / down));
        };
        const std::uint32_t stray = hash_cell({x, y}, 1);
        return stray % 300 == 0 ? Color::rgb(stray) : Color{wave(17, 9), wave(23, 13), wave(41, 7), 255};
    });
    for (const bool opaque : {false, true}) {
        expect_round_trip(image, {.opaque = opaque});
        const std::string rows =
            unpacked(written({.size = image.size(), .opaque = opaque}, image.pixels()), image.size().area() * 5);
        EXPECT_EQ(rows.at(rows.size() / image.height()), 4);
    }
}

TEST(PngWriter, WritesIndexesWithTheirTransparency) {
    const std::vector<std::uint8_t> indexes{0, 1, 2, 1};
    const std::string bytes = written<std::uint8_t>({.size = {2, 2}, .palette = {Color{}, red, blue}}, indexes);
    EXPECT_EQ(require(decode_image(bytes, "out.png")), picture({".r", "br"}));
}

TEST(PngWriter, NeedsNoSecondThread) {
    with_threads(1, [] { expect_round_trip(noise({600, 600}, false), {}); });
}

TEST(PngWriter, GivesTheSameBytesOnAnyNumberOfThreads) {
    const auto expect_same_bytes = [](const auto& write) {
        std::string alone;
        with_threads(1, [&] { alone = write(); });
        EXPECT_TRUE(write() == alone);
    };
    for (const Image& image : {noise({600, 600}, false), tiled({1000, 900}, {16, 16}, 1, false)})
        expect_same_bytes([&] { return written({.size = image.size()}, image.pixels()); });
    Image busy = noise({2048, 2048}, true);
    expect_same_bytes([&] { return written_as_greys(busy); });
}

TEST(PngWriter, WritesASinglePixel) { expect_round_trip(Image({1, 1}, red), {.opaque = true}); }

TEST(PngWriter, StopsWhenItsSinkFails) {
    int calls = 0;
    PngWriter writer(
        [&](std::string_view) -> Result<> { return ++calls < 6 ? Result<>{} : fail("full", {}, "no room"); },
        {.size = {2000, 2000}});
    EXPECT_EQ(writer.write([](Rect, void*, std::ptrdiff_t) {}).error().code, "full");
    EXPECT_EQ(calls, 6);
}

}  // namespace tw::test::pictures
