#include <tilewright/codec/image_file.hpp>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <optional>

#include <fmt/format.h>
#include <spng.h>

#include <tilewright/codec/png_chunks.hpp>
#include <tilewright/codec/png_writer.hpp>
#include <tilewright/codec/sealed_png.hpp>
#include <tilewright/core/limits.hpp>
#include <tilewright/core/output_file.hpp>

#include "aseprite/artwork.hpp"
#include "bmp.hpp"
#include "png_reader.hpp"

// stb_image is a header alone. This copy is private, so that a game may have its own.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_HDR
#define STBI_NO_LINEAR
#define STBI_NO_PIC
#define STBI_NO_PNG
#define STBI_NO_STDIO
#define STBI_NO_ZLIB
#include <stb_image.h>

namespace tw {

namespace {

[[noreturn]] void refuse_picture(const std::string& name, std::string_view why) {
    refuse("bad-image", {name}, fmt::format("cannot read the picture: {}", why), "Save it again as a PNG.");
}

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

const stbi_uc* stb_bytes(std::string_view bytes) { return reinterpret_cast<const stbi_uc*>(bytes.data()); }

void expect_intact(const PngReader& png, const std::string& name) {
    if (!png.is_intact()) refuse_picture(name, "the file is damaged or cut off");
}

/// A sound picture of a kind that other programs read is no fault of the map's.
void refuse_known_kinds(std::string_view bytes, const std::string& name) {
    const std::string_view start = bytes.substr(0, 1024);
    const std::string_view kind = start.contains("<svg")                                ? "an SVG"
                                  : start.starts_with("RIFF") && start.contains("WEBP") ? "a WebP"
                                  : start.starts_with("II*") || start.starts_with(std::string_view("MM\0*", 4))
                                      ? "a TIFF"
                                      : "";
    if (!kind.empty())
        refuse("unsupported-art", {name}, fmt::format("this is {}, which Tilewright does not draw", kind),
               "Export it as a PNG.");
}

ImageFacts facts_of(std::string_view bytes, const std::string& name) {
    ImageFacts facts;
    if (is_png(bytes)) {
        const PngReader png(bytes);
        spng_ihdr header{};
        if (const int error = spng_get_ihdr(png.get(), &header)) refuse_picture(name, spng_strerror(error));
        spng_trns transparency{};
        facts = {
            {static_cast<int>(header.width), static_cast<int>(header.height)},
            (header.color_type & SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) != 0 || spng_get_trns(png.get(), &transparency) == 0};
    } else if (aseprite::has_signature(bytes)) {
        facts = {require(Aseprite::read(std::string(bytes), name)).size(), true};
    } else if (const auto bmp = read_bmp_header(bytes); bmp && (bmp->is_run_length || bmp->has_unused_byte)) {
        facts.size = bmp->size;
    } else {
        int channels = 0;
        if (!stbi_info_from_memory(stb_bytes(bytes), static_cast<int>(bytes.size()), &facts.size.width,
                                   &facts.size.height, &channels)) {
            refuse_known_kinds(bytes, name);
            refuse_picture(name, bytes.starts_with("BM") ? "this BMP is damaged"
                                                         : "it is not a PNG, BMP, JPEG, GIF or Aseprite file");
        }
        // A top-down BMP stores its height negative.
        facts.size.height = std::abs(std::max(facts.size.height, -std::numeric_limits<int>::max()));
        facts.has_alpha = channels % 2 == 0;
    }
    if (facts.size.empty()) refuse_picture(name, "it has no pixels");
    if (facts.size.area() > limits::image_pixels)
        refuse("too-large", {name},
               fmt::format("the picture is {}x{}; the limit is {} pixels", facts.size.width, facts.size.height,
                           limits::image_pixels));
    // No format packs tighter than deflate does at one bit a pixel.
    constexpr std::int64_t most_pixels_to_a_byte = std::int64_t{1032} * 8;
    // Aseprite stores nothing for what is clear.
    const std::int64_t free_pixels = aseprite::has_signature(bytes) ? 1 << 24 : 0;
    if (facts.size.area() > free_pixels + std::ssize(bytes) * most_pixels_to_a_byte)
        refuse_picture(name,
                       fmt::format("the file is too short for {}x{} pixels", facts.size.width, facts.size.height));
    return facts;
}

/// stb_image takes whatever is missing at the end of a file for zeros, so it is fed by hand to see if it asks for more.
struct StbInput {
    std::string_view rest;
    bool ran_out = false;

    static int read(void* self, char* out, int most) {
        auto& input = *static_cast<StbInput*>(self);
        input.ran_out = input.ran_out || input.rest.empty();
        const auto count = static_cast<int>(input.rest.copy(out, most));
        input.rest.remove_prefix(count);
        return count;
    }
    static void skip(void* self, int count) {
        std::string_view& rest = static_cast<StbInput*>(self)->rest;
        rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
    }
    static int at_end(void* self) { return static_cast<StbInput*>(self)->rest.empty() ? 1 : 0; }
};

class RowDecoder {
public:
    RowDecoder(std::string bytes, std::string name) : bytes_(std::move(bytes)), name_(std::move(name)) {}

    void extend(Image& top, int rows) {
        if (rows <= top.height()) return;
        if (!png_ && !start(rows)) {
            top = require(decode_image(bytes_, name_));
            return;
        }
        Image longer({size_.width, std::min(rows, size_.height)});
        longer.paste(top, top.bounds(), {});
        for (int y = top.height(); y < longer.height(); ++y)
            if (const int error = spng_decode_row(png_->get(), longer.row(y).data(), longer.row(y).size_bytes());
                error != 0 && error != SPNG_EOI)
                refuse_picture(name_, png_->explain(error));
        top = std::move(longer);
    }

private:
    /// False if the picture is better decoded whole, or must be.
    bool start(int rows) {
        size_ = facts_of(bytes_, name_).size;
        if (rows >= size_.height || !is_png(bytes_)) return false;
        expect_intact(png_.emplace(bytes_), name_);
        spng_ihdr header{};
        return spng_get_ihdr(png_->get(), &header) == 0 && header.interlace_method == 0 &&
               spng_decode_image(png_->get(), nullptr, 0, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE) ==
                   0;
    }

    std::string bytes_;
    std::string name_;
    Size size_;
    std::optional<PngReader> png_;
};

void stream_png(const void* pixels, const PngFormat& format, const ByteSink& sink) {
    const std::ptrdiff_t pixel_bytes = format.palette.empty() ? sizeof(Color) : 1;
    require(PngWriter(sink, format).write([&](Rect part, void* out, std::ptrdiff_t stride) {
        for (std::ptrdiff_t y = 0; y < part.height; ++y)
            std::copy_n(static_cast<const char*>(pixels) + ((part.y + y) * format.size.width + part.x) * pixel_bytes,
                        part.width * pixel_bytes, static_cast<char*>(out) + y * stride * pixel_bytes);
    }));
}

}  // namespace

Result<ImageFacts> probe_image(std::string_view bytes, const std::string& name) {
    return attempt([&] { return facts_of(bytes, name); });
}

Result<Image> decode_image(std::string_view bytes, const std::string& name) {
    return attempt([&] {
        const Size stated = facts_of(bytes, name).size;
        if (aseprite::has_signature(bytes)) return require(require(Aseprite::read(std::string(bytes), name)).frame(0));
        Image image(stated);
        const std::span<Color> pixels = image.pixels();
        if (is_png(bytes)) {
            const PngReader png(bytes);
            expect_intact(png, name);
            if (const int error =
                    spng_decode_image(png.get(), pixels.data(), pixels.size_bytes(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS))
                refuse_picture(name, png.explain(error));
            return image;
        }
        const std::optional<BmpHeader> bmp = read_bmp_header(bytes);
        if (bmp && bmp->is_run_length) {
            decode_run_length_bmp(bytes, name, *bmp, image);
            return image;
        }
        Size size;
        StbInput input{bytes};
        constexpr stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::at_end};
        const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
            stbi_load_from_callbacks(&callbacks, &input, &size.width, &size.height, nullptr, 4), stbi_image_free);
        if (input.ran_out) refuse_picture(name, "the file is cut off");
        if (!decoded || size != image.size()) refuse_picture(name, "its data is damaged");
        std::memcpy(static_cast<void*>(pixels.data()), decoded.get(), pixels.size_bytes());
        if (bmp && bmp->has_unused_byte)
            for (Color& color : pixels) color.a = 255;
        return image;
    });
}

TopDecoder top_decoder(std::string bytes, std::string name) {
    return [decoder = std::make_shared<RowDecoder>(std::move(bytes), std::move(name))](Image& top, int rows) {
        return attempt([&] { decoder->extend(top, rows); });
    };
}

Result<Image> load_image(const File& file) {
    return file.read().and_then([&](const std::string& bytes) { return decode_image(bytes, file.display()); });
}

bool is_picture(const File& file) {
    const std::string start = file.read_start(png_signature.size()).value_or("");
    return start == png_signature || start.starts_with("GIF8") || start.starts_with("\xff\xd8\xff") ||
           (start.starts_with("BM") && start.contains('\0'));
}

std::string encode_png(const Image& image) {
    if (image.empty()) return encode_png(Image({1, 1}));
    const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{static_cast<std::uint32_t>(image.width()), static_cast<std::uint32_t>(image.height()), 8,
                     SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(png.get(), &header);
    int error = spng_encode_image(png.get(), image.pixels().data(), image.pixels().size_bytes(), SPNG_FMT_PNG,
                                  SPNG_ENCODE_FINALIZE);
    std::size_t size = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes(spng_get_png_buffer(png.get(), &size, &error), std::free);
    // With a valid header, only a lack of memory can stop the encoder.
    if (!bytes) throw std::bad_alloc();
    return {static_cast<const char*>(bytes.get()), size};
}

std::string sealed_png(const Image& image) {
    if (image.empty()) return sealed_png(Image({1, 1}));
    return sealed_png(image.pixels().data(), {.size = image.size()});
}

std::string sealed_png(const void* pixels, const PngFormat& format) {
    std::string png;
    stream_png(pixels, format, [&](std::string_view bytes) {
        png += bytes;
        return Result<>{};
    });
    return png;
}

Result<> write_png(const Image& image, Outputs& outputs, const Target& target) {
    const bool opaque = std::ranges::all_of(image.pixels(), [](Color color) { return color.a == 255; });
    return outputs.stream(target, [&](const ByteSink& sink) {
        stream_png(image.pixels().data(), {.size = image.size(), .opaque = opaque}, sink);
    });
}

Result<> save_png(const Image& image, const std::string& path) {
    return attempt([&] {
        Target target = Target::named(path, is_picture);
        target.durability = Durability::cached;
        Outputs outputs;
        require(write_png(image, outputs, target));
        require(outputs.commit());
    });
}

}  // namespace tw
