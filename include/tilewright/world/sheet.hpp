// A picture that tiles are cut from, decoded when it is first drawn, and only as far down as it is.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <tilewright/core/file.hpp>
#include <tilewright/core/finding.hpp>
#include <tilewright/core/image.hpp>

namespace tw {

class Sheet;
using SheetPtr = std::shared_ptr<const Sheet>;

/// Its picture never changes, and it may be used from several threads.
class Sheet {
public:
    struct Source {
        std::string name;  ///< As the map calls it.
        Size size;
        /// Called at most once. If it fails, a chequered stand-in is drawn and `problem` says why.
        std::function<Result<Image>()> decode;
        std::optional<File> file;        ///< Set if the pixels are that file's, apart from `color_key`.
        std::optional<Color> color_key;  ///< Becomes transparent.
        std::optional<Finding> problem;  ///< Set if `decode` only makes a stand-in. See `problem()`.
        /// Instead of `decode`: extends `top` to at least that many rows.
        std::function<Result<>(Image& top, int rows)> decode_top;
    };

    explicit Sheet(Source source);
    static SheetPtr make(Source source);
    static SheetPtr from_image(std::string name, Image image);
    /// For art that cannot be had: chequered, with `problem` as the reason.
    static SheetPtr stand_in(std::string name, Size size, Finding problem);

    const std::string& name() const { return source_.name; }
    Size size() const { return source_.size; }
    const std::optional<File>& file() const { return source_.file; }
    std::optional<Color> color_key() const { return source_.color_key; }

    const Image& image() const;
    /// Calls `use` with a picture that has at least the top `rows` rows, and lasts only for that call.
    void with_top(int rows, const std::function<void(const Image&)>& use) const;
    /// Why this is not the real art. Decodes the whole sheet to find out. Whoever draws it reports the problems of the
    /// sheets that were used; those with equal findings become one message, followed by the sheets' names.
    const std::optional<Finding>& problem() const;
    /// Whether there is a `problem`, as far as the sheet has been decoded.
    bool has_shown_problem() const { return is_whole_ && problem_; }
    /// Whether the sheet is known to be a stand-in without decoding it.
    bool is_stand_in() const { return source_.problem.has_value(); }

private:
    void decode_top(int rows) const;

    mutable Source source_;  ///< Only the decoders change: they are let go once the picture is whole.
    mutable std::mutex mutex_;
    mutable std::atomic<bool> is_whole_ = false;
    mutable Image image_;
    mutable std::optional<Finding> problem_;
};

}  // namespace tw
