// libspng, reading a file as it is quickest to read.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <spng.h>

struct inflate_state;

namespace tw {

using PngContext = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

/// Shows libspng only the chunks that make the pixels, so no number, size or fault of the others can stop it. Half of
/// its time would go to zlib, so it gets the pixels already inflated by ISA-L, as stored blocks.
class PngReader {
public:
    explicit PngReader(std::string_view bytes);
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader();

    spng_ctx* get() const { return png_.get(); }
    /// Whether all chunks of pixels are whole and have the right CRC. No pixel is to be trusted without it.
    bool is_intact() const;
    /// In words, for an error of libspng's.
    std::string_view explain(int error) const { return fault_.empty() ? spng_strerror(error) : fault_; }

private:
    static int feed(spng_ctx* png, void* self, void* out, std::size_t count);
    std::string_view next_piece();
    std::string_view next_stored_block();
    std::string_view as_pixel_chunk(std::size_t size);

    PngContext png_{spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free};
    std::string_view all_;
    std::string_view rest_;
    std::string_view piece_;  ///< What libspng is reading.
    std::string made_;
    bool is_at_pixels_ = false;
    std::unique_ptr<inflate_state> inflater_;
    std::size_t header_left_ = 2;
    std::string_view fault_;
};

}  // namespace tw
