#include <tilewright/codec/gif_writer.hpp>
#include <tilewright/codec/image_file.hpp>
#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/core/byte_reader.hpp>

#include "codec/chunk_bytes.hpp"
#include "patterns.hpp"
#include "support/support.hpp"

namespace tw::test::pictures {

std::string gif_of(const std::vector<Image>& frames, bool opaque = true) {
    std::string gif;
    const auto sink = [&](std::string_view more) -> Result<> {
        gif += more;
        return {};
    };
    const auto source = [&](std::size_t frame, Rect part, void* pixels, std::ptrdiff_t stride) {
        for (int y = 0; y < part.height; ++y)
            std::ranges::copy(frames[frame].row(part.y + y).subspan(part.x, part.width),
                              static_cast<Color*>(pixels) + y * stride);
    };
    require(write_gif(sink, {frames.front().size(), {}, opaque, std::vector(frames.size(), Time(50'000))}, source));
    return gif;
}

TEST(ImageFile, KeepsTheColourOfClearPixels) {
    const Image image({3, 2}, {1, 2, 3, 0});
    EXPECT_EQ(require(decode_image(encode_png(image), "a.png")), image);
}

TEST(ImageFile, RefusesACutOffPngAndWhatIsNoPicture) {
    const std::string whole = encode_png(noise({40, 40}, false));
    EXPECT_EQ(decode_image(whole.substr(0, whole.size() / 2), "a.png").error().place.file, "a.png");
    EXPECT_EQ(decode_image("hello", "a.png").error().code, "bad-image");
}

TEST(ImageFile, RefusesACutOffBmpOrGif) {
    std::string bmp = "BM";
    for (const int field : {54 + 1200, 0, 54, 40, 20, 20, 1 + (24 << 16), 0, 1200, 0, 0, 0, 0})
        append_bytes(bmp, field);
    bmp.append(1200, '\xff');
    const std::string gif = gif_of({Image({20, 20}, white)});

    for (const std::string& whole : {bmp, gif}) {
        EXPECT_EQ(require(decode_image(whole, "a")), Image({20, 20}, white));
        EXPECT_THAT(decode_image(whole.substr(0, whole.size() - 8), "a").error().message,
                    testing::HasSubstr("cut off"));
    }
}

/// Colour 0 is red and colour 1 blue.
std::string bmp_file(Size size, int bits, int compression, std::string_view pixels) {
    std::string bmp = "BM";
    for (const int field : {0, 0, 62, 40, size.width, size.height, 1 + (bits << 16), compression, 0, 0, 0, 2, 0})
        append_bytes(bmp, field);
    if (bits > 8) bmp[10] = 54;
    if (bits <= 8)
        for (const int color : {0xff0000, 0x0000ff}) append_bytes(bmp, color);
    return bmp.append(pixels);
}

TEST(ImageFile, ReadsRunLengthBmps) {
    using namespace std::string_view_literals;
    const std::string eight = bmp_file({4, 3}, 8, 1,
                                       "\4\1\0\0"
                                       "\0\3\1\0\1\0"
                                       "\0\2\0\1"
                                       "\1\1\0\1"sv);
    EXPECT_EQ(require(decode_image(eight, "a")), picture({"rrrb", "brbr", "bbbb"}));
    const std::string four = bmp_file({4, 2}, 4, 2,
                                      "\4\x10\0\0"
                                      "\0\3\x01\x10\0\1"sv);
    EXPECT_EQ(require(decode_image(four, "a")), picture({"rbbr", "brbr"}));
    EXPECT_EQ(decode_image(eight.substr(0, eight.size() - 7), "a").error().code, "truncated");
}

TEST(ImageFile, AColourBeyondABmpsPaletteIsBlack) {
    const std::string bmp = bmp_file({4, 1}, 8, 0, "\1\x09\x80\xff");
    EXPECT_EQ(require(decode_image(bmp, "a")), picture({"bkkk"}));
}

TEST(ImageFile, TheFourthByteOfAPlainBmpIsNotAlpha) {
    using namespace std::string_view_literals;
    EXPECT_EQ(require(decode_image(bmp_file({2, 1}, 32, 0,
                                            "\xff\0\0\xff"
                                            "\0\0\xff\0"sv),
                                   "a")),
              picture({"br"}));
}

TEST(ImageFile, ChunksThatHoldNoPixelsDoNoHarmHoweverManyOrFaulty) {
    using namespace std::string_view_literals;
    const Image image = noise({5, 5}, false);
    std::string png = encode_png(image);
    for (int i = 0; i < 2000; ++i) png.insert(33, i % 2 == 0 ? "\0\0\0\3tEXtx\0y...."sv : "\0\0\0\3iCCPx\0y...."sv);
    EXPECT_EQ(require(decode_image(png, "a.png")), image);
}

/// The same picture with other chunks of pixels, made from what its own hold together.
std::string with_pixel_chunks(const Image& image, const std::function<std::vector<std::string>(std::string)>& cut) {
    const std::string png = encode_png(image);
    std::string data;
    for (const PngChunk& chunk : require(png_chunks(png, "a.png")))
        if (chunk.type() == "IDAT") data += chunk.data();
    std::string result = png.substr(0, 33);
    for (const std::string& part : cut(data))
        result += big_endian(part.size()) + "IDAT" + part + chunk_crc("IDAT", part);
    return result + png.substr(png.size() - 12);
}

TEST(ImageFile, ReadsPixelsHoweverTheyAreCutIntoChunks) {
    const Image image = noise({150, 150}, false);
    const std::string png = with_pixel_chunks(image, [](const std::string& data) {
        return std::vector<std::string>{"", data.substr(0, 1), "", data.substr(1, 2), data.substr(3), "spare"};
    });
    EXPECT_EQ(require(decode_image(png, "a.png")), image);
}

TEST(ImageFile, RefusesPixelsThatEndTooSoonInSoundChunks) {
    const std::string png = with_pixel_chunks(noise({150, 150}, false), [](const std::string& data) {
        return std::vector{data.substr(0, data.size() - 99)};
    });
    EXPECT_THAT(decode_image(png, "a.png").error().message, testing::HasSubstr("cut off"));
}

TEST(ImageFile, AnSvgIsCalledWhatItIs) {
    const Finding finding = decode_image("<?xml version='1.0'?><svg/>", "a.svg").error();
    EXPECT_EQ(finding.code, "unsupported-art");
    EXPECT_THAT(finding.message, testing::HasSubstr("an SVG"));
}

TEST(TopDecoder, StopsAtTheRowAskedForAndGoesOnFromThere) {
    const Image whole = noise({9, 40}, false);
    const TopDecoder decode = top_decoder(encode_png(whole), "a.png");
    Image top;
    for (const int rows : {3, 17, 100}) {
        require(decode(top, rows));
        EXPECT_EQ(top, whole.cropped({0, 0, 9, std::min(rows, 40)}));
    }
}

TEST(TopDecoder, RefusesAFileThatIsDamagedFurtherDown) {
    std::string bytes = encode_png(noise({40, 400}, false));
    Image top;
    EXPECT_EQ(top_decoder(bytes.substr(0, bytes.size() - 100), "a.png")(top, 1).error().code, "bad-image");
    bytes[bytes.size() - 100] ^= 1;
    EXPECT_EQ(top_decoder(bytes, "a.png")(top, 1).error().code, "bad-image");
}

TEST(GifWriter, KeepsAFewColoursExactlyAndManyClosely) {
    for (const auto& [levels, tolerance] : {std::pair(15, 0), std::pair(128, 16)}) {
        const Image image = painted({levels, levels}, [](int x, int y) { return Color::rgb(x << 17 | y << 1); });
        const Image shown = require(decode_image(gif_of({image}), "a.gif"));
        for (std::size_t i = 0; i < image.pixels().size(); ++i) {
            ASSERT_NEAR(shown.pixels()[i].r, image.pixels()[i].r, tolerance);
            ASSERT_NEAR(shown.pixels()[i].b, image.pixels()[i].b, tolerance);
        }
    }
}

TEST(GifWriter, GivesTheSameBytesOnAnyNumberOfThreads) {
    std::vector<Image> frames(20, noise({40, 300}, true));
    for (int i = 0; i < std::ssize(frames); ++i) frames[i].fill({i, 12 * i, 9, 20}, white);
    std::string alone;
    with_threads(1, [&] { alone = gif_of(frames); });
    EXPECT_EQ(gif_of(frames), alone);
}

}  // namespace tw::test::pictures
