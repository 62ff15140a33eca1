// Compressing a band so that it can be joined to others.
#pragma once

#include <memory>
#include <string>

#include "row_window.hpp"
#include "rows.hpp"

namespace tw {

/// The same for all bands of a picture.
struct Packing {
    enum class Search {
        isal,    ///< One try at each byte: the quickest on busy pictures.
        pixels,  ///< A few tries at each pixel.
        best,    ///< That or zlib, with its many tries at each byte, whichever makes a band smaller.
    };

    RowFilter filter;
    Search search;
};

/// Writes raw deflate blocks that end on a byte and never mark the end of the stream.
class Deflater {
public:
    /// For windows that hold up to `most_pending` bytes.
    static std::unique_ptr<Deflater> make(Packing packing, int pixel_bytes, std::size_t most_pending);
    virtual ~Deflater() = default;

    /// Appends one or more pending rows, compressed, to `out`. After the `last` of a band, the next ones start afresh.
    virtual void add(const RowWindow& rows, bool last, std::string& out) = 0;
};

}  // namespace tw
