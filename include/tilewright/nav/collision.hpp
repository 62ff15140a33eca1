// Boxes and rays against a map's solid cells and shapes, in pixels.
//
//     const auto walls = tw::Collision::make(map);
//     const tw::Slide slide = walls->move(hero.box, hero.speed * seconds);
//     hero.box = slide.box;
//     if (slide.touched & tw::side::down) hero.speed.y = 0;
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tilewright/nav/passage.hpp>

namespace tw {

struct Hit {
    double time = 0;  ///< The share of the motion that was made, from 0 to 1.
    Vec2 position;    ///< Of the box's top left, or of the ray's tip.
    Vec2 normal;      ///< Of unit length, out of what was hit. Zero for a ray that starts inside it.
    Cell cell;        ///< Just beyond the contact.
    bool platform = false;
};

struct Slide {
    RectF box;
    std::uint8_t touched = 0;  ///< The box's sides that ran into something. A slope up to 45 degrees is `side::down`.
};

/// Whether one-way platforms stop what comes down on them.
enum class Platforms { hold, drop_through };
/// What lies beyond the map and between its rooms.
enum class Outside { open, solid };

/// Something that blocks but is not a whole cell.
struct Obstacle {
    std::vector<Vec2> points;
    bool closed = true;
    bool platform = false;
};

/// Touching is not overlapping: a box may rest on a floor and pass through a gap of exactly its own size.
/// Threads may share it while nobody changes it. No query but the last two allocates.
class Collision {
public:
    /// Unless told, the outside is open on a map seen from the side and solid on others.
    [[nodiscard]] static Result<Collision> make(const Map& map, const PassageOptions& options = {},
                                                std::optional<Outside> outside = {});
    Collision(Passage passage, Outside outside);

    const Passage& passage() const { return passage_; }
    /// Change cells through this; collision follows at once.
    Passage& passage() { return passage_; }

    /// The first thing that the box runs into, however fast it goes. What it already overlaps does not stop it.
    std::optional<Hit> sweep(RectF box, Vec2 motion, Platforms platforms = Platforms::hold) const;
    /// Moves as far as it can, sliding along what it meets.
    Slide move(RectF box, Vec2 motion, Platforms platforms = Platforms::hold) const;
    /// Platforms do not count.
    bool overlaps(RectF box) const;

    std::optional<Hit> cast_ray(Vec2 from, Vec2 to, Platforms platforms = Platforms::hold) const;
    /// Sight passes through platforms, but not between two cells that meet at a corner.
    bool can_see(Vec2 from, Vec2 to) const;

    /// Seen from the side, what the box stands on, or nothing in the air. Seen from above, the cell under its feet.
    std::optional<Ground> underfoot(RectF box) const;

    /// The solid cells, merged into few rectangles that do not overlap.
    std::vector<CellRect> solid_rectangles() const;
    /// All else that blocks: shapes, platforms and the closed sides of cells.
    std::vector<Obstacle> obstacles() const;

private:
    /// The cell that a box has run into.
    Cell cell_beyond(RectF box, Vec2 normal) const;

    Passage passage_;
    Outside outside_;
};

}  // namespace tw
