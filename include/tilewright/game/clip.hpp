// Sprites from files, and pictures that follow one another in time.
//
//     tw::SpriteSheet sheet = tw::require(tw::load_sprites("coin.png", {16, 16}));
//     const tw::Clip spin = tw::Clip::from_sheet(sheet, {0, 1, 2, 1}, 120ms);
//     sprites.push_back(tw::standing(spin.at(clock.now()), feet));
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include <tilewright/render/sprite_sheet.hpp>

namespace tw {

class Aseprite;
class Walker;

/// Any kind of picture file, cut into cells of this size.
[[nodiscard]] Result<SpriteSheet> load_sprites(std::string_view path, Size cell);

/// Owns its pictures, and is cheap to copy.
class Clip {
public:
    enum class End { loop, hold };

    static Clip from_sheet(const SpriteSheet& sheet, const std::vector<int>& cells, Time each, End end = End::loop);
    /// The tile's own animation with its flips, or else its one picture.
    [[nodiscard]] static Result<Clip> from_tile(const Map& map, Tile tile);
    /// With the tag's direction, durations and repeats. The error lists the tags.
    [[nodiscard]] static Result<Clip> from_tag(const Aseprite& file, std::string_view tag);
    Clip(const Clip& other);
    Clip(Clip&& other) noexcept;
    Clip& operator=(const Clip& other);
    Clip& operator=(Clip&& other) noexcept;
    ~Clip();

    /// The picture that shows so long after the clip began. It lasts as long as the clip or any copy.
    const Stamp& at(Time since_start) const;

private:
    struct Frames;
    Clip(const std::vector<Image>& pictures, std::function<std::size_t(Time)> frame_at);

    std::shared_ptr<const Frames> frames_;
};

/// A sheet with a row for each way of facing: down, left, right and up. With three columns the middle one stands still,
/// as in RPG Maker; otherwise the first does.
class WalkCycle {
public:
    [[nodiscard]] static Result<WalkCycle> load(std::string_view path, Size cell, const Effect& effect = {});
    WalkCycle(const Image& image, Size cell);

    /// `facing` is one of `side`'s.
    Sprite sprite(Vec2 feet, std::uint8_t facing, bool moving, Time time) const;
    Sprite sprite(const Walker& walker, Time time) const;

private:
    std::vector<Clip> rows_;
};

}  // namespace tw
