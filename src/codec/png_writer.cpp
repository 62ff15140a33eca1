#include <tilewright/codec/png_writer.hpp>

#include <mutex>

#include <zlib.h>

#include <tilewright/codec/png_chunks.hpp>

#include "chunk_bytes.hpp"
#include "packing.hpp"

namespace tw {

/// Lends out encoders, so that there are only as many as threads, and keeps the bands that wait for their turn.
class PngWriter::Workers {
public:
    explicit Workers(Packing packing) : packing_(packing) {}

    std::vector<EncodedBand> waiting{pipeline_slots()};

    std::unique_ptr<BandEncoder> borrow(const PngFormat& format) {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) return std::make_unique<BandEncoder>(format, packing_);
        auto encoder = std::move(idle_.back());
        idle_.pop_back();
        return encoder;
    }

    void give_back(std::unique_ptr<BandEncoder> encoder) {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(encoder));
    }

private:
    Packing packing_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<BandEncoder>> idle_;
};

PngWriter::PngWriter(ByteSink sink, PngFormat format) : sink_(std::move(sink)), format_(std::move(format)) {}

PngWriter::~PngWriter() = default;

Result<> PngWriter::write(const PixelSource& source, Time duration, const Progress& progress) {
    if (format_.size.empty()) return fail("empty-picture", {}, "a picture needs at least one pixel");
    return attempt([&] {
        if (frames_written_ == 0) write_header();
        if (format_.frames > 0) write_frame_control(duration);
        write_pixels(source, progress);
        if (++frames_written_ < format_.frames) return;
        write_chunk(seal_chunk, big_endian(seal_));
        write_chunk("IEND", {});
    });
}

void PngWriter::write_chunk(std::string_view type, std::string_view data) {
    const std::string crc = chunk_crc(type, data);
    seal_ = seal_with(seal_, crc);
    require(sink_(big_endian(data.size()).append(type)));
    require(sink_(data));
    require(sink_(crc));
}

void PngWriter::write_header() {
    enum ColorType : char { rgb = 2, indexed = 3, rgba = 6 };
    const ColorType type = !format_.palette.empty() ? indexed : format_.opaque ? rgb : rgba;
    require(sink_(png_signature));
    write_chunk("IHDR",
                big_endian(format_.size.width) + big_endian(format_.size.height) + std::string{8, type, 0, 0, 0});
    if (format_.frames > 0) write_chunk("acTL", big_endian(format_.frames) + big_endian(0));
    if (type != indexed) return;

    std::string colors;
    std::string alphas;
    for (const Color color : format_.palette) {
        colors += big_endian(color.r << 16 | color.g << 8 | color.b, 3);
        alphas += static_cast<char>(color.a);
    }
    alphas.erase(alphas.find_last_not_of('\xff') + 1);
    write_chunk("PLTE", colors);
    if (!alphas.empty() && !format_.opaque) write_chunk("tRNS", alphas);
}

void PngWriter::write_frame_control(Time duration) {
    // The delay is a fraction of two 16-bit numbers.
    std::uint32_t per_second = 10000;
    const auto ticks = [&] { return (duration.count() * per_second + 500'000) / 1'000'000; };
    while (per_second > 1 && ticks() > 0xffff) per_second /= 10;
    const std::string replace_all(2, '\0');
    write_chunk("fcTL", big_endian(sequence_++) + big_endian(format_.size.width) + big_endian(format_.size.height) +
                            big_endian(0) + big_endian(0) + big_endian(std::min<std::int64_t>(ticks(), 0xffff), 2) +
                            big_endian(per_second, 2) + replace_all);
}

void PngWriter::write_pixels(const PixelSource& source, const Progress& progress) {
    const Banding banding(format_);
    if (!workers_) workers_ = std::make_unique<Workers>(choose_packing(format_, source));
    const std::size_t count = banding.count();
    const bool numbered = frames_written_ > 0;
    std::uint32_t adler = 1;

    const auto make = [&](std::size_t index, std::size_t slot) {
        EncodedBand& band = workers_->waiting[slot];
        band.bytes.assign(numbered ? 4 : 0, '\0');
        band.adler = 1;
        band.raw_size = 0;
        if (index == 0) band.bytes += "\x78\x01";
        auto encoder = workers_->borrow(format_);
        encoder->encode(source, banding.band(index), band);
        workers_->give_back(std::move(encoder));
    };
    const auto take = [&](std::size_t index, std::size_t slot) {
        EncodedBand& band = workers_->waiting[slot];
        adler = adler32_combine(adler, band.adler, static_cast<z_off_t>(band.raw_size));
        const std::string empty_final_block{3, 0};
        if (index + 1 == count) band.bytes += empty_final_block + big_endian(adler);
        if (numbered) band.bytes.replace(0, 4, big_endian(sequence_++));
        write_chunk(numbered ? "fdAT" : "IDAT", band.bytes);
        if (progress && !progress(static_cast<double>(index + 1) / static_cast<double>(count)))
            refuse("cancelled", {}, "cancelled");
    };
    ordered_pipeline(count, make, take);
}

}  // namespace tw
