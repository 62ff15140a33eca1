#include "deflater.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include "huffman_blocks.hpp"
#include "tokenizer.hpp"

namespace tw {

namespace {

/// Runs a zlib-like stream until it has taken all the bytes and has no more to give.
template <class Stream, class Step>
void pump(Stream& stream, std::span<const std::uint8_t> bytes, std::string& out, Step step) {
    std::array<std::uint8_t, 32 << 10> buffer;
    stream.next_in = const_cast<std::uint8_t*>(bytes.data());
    stream.avail_in = static_cast<std::uint32_t>(bytes.size());
    do {
        stream.next_out = buffer.data();
        stream.avail_out = buffer.size();
        step();
        out.append(reinterpret_cast<const char*>(buffer.data()), buffer.size() - stream.avail_out);
    } while (stream.avail_in > 0 || stream.avail_out == 0);
}

class IsalDeflater final : public Deflater {
public:
    void add(const RowWindow& rows, bool last, std::string& out) override {
        std::span<const std::uint8_t> bytes = rows.first() == 0 ? start(rows.pending(), out) : rows.pending();
        stream_.flush = last ? SYNC_FLUSH : NO_FLUSH;
        do {
            pump(stream_, bytes, out, [&] { isal_deflate(&stream_); });
            bytes = {};
        } while (last && stream_.internal_state.state != ZSTATE_NEW_HDR);
    }

private:
    /// Gives the bytes that are left. With no history, ISA-L 2.30 hashes a register that it never set, and its output
    /// varies from run to run. So the first byte goes out as a stored block, and is the history.
    std::span<const std::uint8_t> start(std::span<const std::uint8_t> bytes, std::string& out) {
        isal_deflate_init(&stream_);
        // Level 3 differs between processors, and level 2 gains under one percent.
        stream_.level = 1;
        stream_.level_buf = tables_.data();
        stream_.level_buf_size = tables_.size();
        out.append({0, 1, 0, '\xfe', '\xff', static_cast<char>(bytes[0])});
        std::uint8_t first = bytes[0];
        isal_deflate_set_dict(&stream_, &first, 1);
        return bytes.subspan(1);
    }

    isal_zstream stream_;
    std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables_;
};

class PixelDeflater final : public Deflater {
public:
    PixelDeflater(int pixel_bytes, std::size_t most_pending)
        : pixel_bytes_(pixel_bytes),
          repeats_(std::make_unique_for_overwrite<Repeat[]>(most_repeats(most_pending))),
          tokens_(std::make_unique_for_overwrite<Token[]>(block_tokens + most_tokens(most_pending))) {}

    void add(const RowWindow& rows, bool last, std::string& out) override {
        if (rows.first() == 0) memory_ = {};
        token_count_ = tokenize(rows, pixel_bytes_, memory_, repeats_.get(), &tokens_[token_count_]) - tokens_.get();
        if (last || token_count_ >= block_tokens) blocks_.write({tokens_.get(), std::exchange(token_count_, 0)}, out);
        if (last) blocks_.finish(out);
    }

private:
    /// With fewer, making the codes and storing them would weigh too much.
    static constexpr std::size_t block_tokens = 32 << 10;

    int pixel_bytes_;
    RepeatMemory memory_;
    std::unique_ptr<Repeat[]> repeats_;
    std::unique_ptr<Token[]> tokens_;
    std::size_t token_count_ = 0;
    HuffmanBlocks blocks_;
};

class ZlibDeflater final : public Deflater {
public:
    explicit ZlibDeflater(int strategy) : strategy_(strategy) {
        constexpr int raw_window = -15;
        if (deflateInit2(&stream_, 6, Z_DEFLATED, raw_window, 9, strategy) != Z_OK) throw std::bad_alloc();
    }
    ZlibDeflater(const ZlibDeflater&) = delete;
    ZlibDeflater& operator=(const ZlibDeflater&) = delete;
    ~ZlibDeflater() override { deflateEnd(&stream_); }

    void add(const RowWindow& rows, bool last, std::string& out) override {
        // On filtered rows, half of level 6's tries and no early stop are both quicker and smaller. A reset undoes it.
        if (strategy_ == Z_FILTERED && rows.first() == 0) deflateTune(&stream_, 8, 16, token::longest_copy, 64);
        pump(stream_, rows.pending(), out, [&] { deflate(&stream_, last ? Z_SYNC_FLUSH : Z_NO_FLUSH); });
        if (last) deflateReset(&stream_);
    }

private:
    int strategy_;
    z_stream stream_{};
};

/// Keeps, for each band, the shorter of two results.
class Contest final : public Deflater {
public:
    Contest(std::unique_ptr<Deflater> one, std::unique_ptr<Deflater> other)
        : entries_{Entry{std::move(one)}, Entry{std::move(other)}} {}

    void add(const RowWindow& rows, bool last, std::string& out) override {
        for (Entry& entry : entries_) entry.deflater->add(rows, last, entry.bytes);
        if (!last) return;
        out += std::ranges::min_element(entries_, {}, [](const Entry& entry) { return entry.bytes.size(); })->bytes;
        for (Entry& entry : entries_) entry.bytes.clear();
    }

private:
    struct Entry {
        std::unique_ptr<Deflater> deflater;
        std::string bytes;
    };
    std::array<Entry, 2> entries_;
};

}  // namespace

std::unique_ptr<Deflater> Deflater::make(Packing packing, int pixel_bytes, std::size_t most_pending) {
    if (packing.search == Packing::Search::isal) return std::make_unique<IsalDeflater>();
    auto by_pixels = std::make_unique<PixelDeflater>(pixel_bytes, most_pending);
    if (packing.search == Packing::Search::pixels) return by_pixels;
    // The small numbers of filtered rows cost less than short repeats.
    const int strategy = packing.filter == RowFilter::none ? Z_DEFAULT_STRATEGY : Z_FILTERED;
    return std::make_unique<Contest>(std::move(by_pixels), std::make_unique<ZlibDeflater>(strategy));
}

}  // namespace tw
