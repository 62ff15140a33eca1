// Aseprite's own files, with their frames and tags. As a sheet, such a file needs none of this: it is a picture.
//
//     auto hero = tw::Aseprite::load(file);
//     const std::size_t frame = hero->frame_at(*hero->tag("walk"), clock.now());
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/file.hpp>
#include <tilewright/core/image.hpp>
#include <tilewright/core/time.hpp>

namespace tw {

namespace aseprite {
struct Artwork;
}

/// Cheap to copy, and threads may share it. Pixels are unpacked only when a frame is asked for.
class Aseprite {
public:
    enum class Direction { forward, reverse, ping_pong, ping_pong_reverse };
    /// A named run of frames.
    struct Tag {
        std::string name;
        std::size_t first = 0;
        std::size_t last = 0;
        Direction direction = Direction::forward;
        int repeats = 0;  ///< Passes from one end to the other before it comes to rest; 0 is for ever.
    };

    /// `name` is for messages.
    [[nodiscard]] static Result<Aseprite> read(std::string bytes, std::string name);
    [[nodiscard]] static Result<Aseprite> load(const File& file);

    Size size() const;
    /// One for each frame.
    const std::vector<Time>& durations() const;
    const std::vector<Tag>& tags() const;
    /// Null if there is none of that name.
    const Tag* tag(std::string_view name) const;
    /// The frame that shows so long after the tag began to play. The tag's frames are among this file's.
    std::size_t frame_at(const Tag& tag, Time time) const;

    /// The visible layers, blended as Aseprite does.
    [[nodiscard]] Result<Image> frame(std::size_t index) const;
    /// All frames in reading order, in as many columns as a square needs. A `SpriteSheet` with cells of `size()`
    /// numbers them as the file does.
    [[nodiscard]] Result<Image> sheet() const;
    Size sheet_size() const;

private:
    explicit Aseprite(std::shared_ptr<const aseprite::Artwork> artwork) : artwork_(std::move(artwork)) {}

    std::shared_ptr<const aseprite::Artwork> artwork_;
};

/// Going by its name.
inline bool is_aseprite(const File& file) { return file.extension() == ".aseprite" || file.extension() == ".ase"; }

}  // namespace tw
