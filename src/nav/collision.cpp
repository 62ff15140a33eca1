#include <tilewright/nav/collision.hpp>

#include "board.hpp"
#include "sweep.hpp"

namespace tw {

namespace nav {

namespace {

/// A ray is a box of this size, so that it cannot slip between two cells.
constexpr double ray_width = 1e-5;
/// A long sweep looks at this many cells of its way at a time, and stops at the first stretch with a hit.
constexpr double cells_per_stretch = 4;

bool is_finite(RectF box, Vec2 motion) { return std::isfinite(box.right() + box.bottom() + motion.x + motion.y); }
RectF ray_box(Vec2 point) { return RectF{point.x, point.y, 0, 0}.grown(ray_width / 2); }

/// Hands all that blocks in an area to `sink.box`, `sink.line` and `sink.shape`.
class Scenery {
public:
    Scenery(const Passage::Board& board, Outside outside) : board_(&board), outside_(outside) {}

    /// Nothing lies beyond this, unless the outside is solid. A looping map is followed once round each way.
    RectF extent() const {
        const Layout& layout = board_->layout();
        const RectF canvas = to_rectf(layout.grid().canvas(layout.bounds().grown(1)));
        return canvas.grown(layout.wraps() ? std::max(canvas.width, canvas.height) : 0)
            .united(board_->survey().shape_bounds());
    }

    bool is_solid(const Ground& ground) const { return ground.inside ? ground.solid : outside_ == Outside::solid; }

    template <class Sink>
    void visit(RectF area, Sink& sink) const {
        const Layout& layout = board_->layout();
        const CellRect cells = layout.bounds();
        const CellRect known = cells.grown(layout.wraps() ? std::max(cells.width, cells.height) : 2);
        for_each_cell(layout.grid().cells_near(enclosing(area).grown(1)).intersected(known),
                      [&](Cell cell) { visit_cell(cell, sink); });
        board_->survey().for_each_shape(area.grown(1), [&](const Outline& outline, Vec2 offset, bool platform) {
            if (!board_->overrules(outline.bounds().moved(offset))) sink.shape(outline, offset, platform);
        });
    }

    template <class Sink>
    void visit_cell(Cell cell, Sink& sink) const {
        const Ground& ground = board_->at(cell);
        const Grid& grid = board_->layout().grid();
        if (is_solid(ground) && grid.kind == GridKind::square) {
            sink.box(to_rectf(grid.box(cell)));
            return;
        }
        const std::uint8_t closed =
            is_solid(ground) ? side::all : (ground.inside ? side::all & ~(ground.enter | ground.leave) : 0);
        if (closed == 0 && !ground.platform) return;
        for (int way = 0; way < board_->layout().side_count(); ++way) {
            const std::uint8_t crossed = board_->layout().side_of(way);
            const bool is_ledge = ground.platform && crossed == side::up;
            if (!(closed & crossed) && !is_ledge) continue;
            const auto [a, b] = edge_of(cell, way);
            sink.line(a, b, !(closed & crossed));
        }
    }

    /// The side that a way crosses, clockwise round the cell.
    std::pair<Vec2, Vec2> edge_of(Cell cell, int way) const {
        const Layout& layout = board_->layout();
        const Grid& grid = layout.grid();
        const int count = layout.side_count();
        const Vec2 centre = grid.center(cell);
        const auto toward = [&](int turn) {
            return grid.center(cell + layout.offset(cell, (way + turn) % count)) - centre;
        };
        if (!layout.is_hexagonal())
            return {centre + (toward(0) + toward(3)) * 0.5, centre + (toward(0) + toward(1)) * 0.5};
        const auto corner = [&](int number) { return centre + hex_corners_[number % 6]; };
        return {corner(way + (grid.stagger == Stagger::rows ? 1 : 2)),
                corner(way + (grid.stagger == Stagger::rows ? 2 : 3))};
    }

private:
    std::array<Vec2, 6> hex_corners() const {
        const Grid& grid = board_->layout().grid();
        const Vec2 half{grid.cell.width / 2.0, grid.cell.height / 2.0};
        const double s = grid.hex_side / 2.0;
        if (grid.stagger == Stagger::rows)
            return {{{0, -half.y}, {half.x, -s}, {half.x, s}, {0, half.y}, {-half.x, s}, {-half.x, -s}}};
        return {{{-s, -half.y}, {s, -half.y}, {half.x, 0}, {s, half.y}, {-s, half.y}, {-half.x, 0}}};
    }

    const Passage::Board* board_;
    Outside outside_;
    std::array<Vec2, 6> hex_corners_ = hex_corners();
};

struct FirstHit {
    RectF moving;
    Vec2 motion;
    Platforms platforms;
    std::optional<Encounter> first;
    bool first_is_platform = false;

    void consider(const Encounter& met, bool platform) {
        if (!met.hits() || (platform && (platforms == Platforms::drop_through || met.normal().y >= 0))) return;
        // At a seam in a floor, the next cell's corner is met at the same instant as the face of this one.
        const double tie = touch_depth / (std::abs(motion.x) + std::abs(motion.y));
        if (first && (std::abs(met.time() - first->time()) <= tie ? met.squareness() <= first->squareness()
                                                                  : met.time() > first->time()))
            return;
        first = met;
        first_is_platform = platform;
    }
    void box(RectF still) { consider({moving, motion, still}, false); }
    void line(Vec2 a, Vec2 b, bool platform) { consider({moving, motion, a, b}, platform); }
    void shape(const Outline& outline, Vec2 offset, bool platform) {
        if (outline.is_box()) {
            consider({moving, motion, outline.bounds().moved(offset)}, platform);
            return;
        }
        outline.for_each_edge([&](Vec2 a, Vec2 b) {
            // The inner faces of a closed shape stop nothing, so that what is inside can leave.
            const bool faces_motion = cross(b - a, motion) > 0 && (!platform || b.x > a.x);
            if (!outline.closed() || faces_motion) line(a + offset, b + offset, platform);
        });
    }
};

struct AnyOverlap {
    RectF tested;
    bool found = false;

    void box(RectF still) { found = found || Encounter(tested, {}, still).overlaps(); }
    void line(Vec2 a, Vec2 b, bool platform) { found = found || (!platform && Encounter(tested, {}, a, b).overlaps()); }
    void shape(const Outline& outline, Vec2 offset, bool platform) {
        if (platform) return;
        const Vec2 middle = tested.center() - offset;
        const double by = 2 * touch_depth;
        found = found || (outline.contains(middle + Vec2{by, by}) && outline.contains(middle - Vec2{by, by}));
        outline.for_each_edge([&](Vec2 a, Vec2 b) { line(a + offset, b + offset, false); });
    }
};

/// The part of the motion, as shares of it, during which the box is within `area`.
std::pair<double, double> time_within(RectF box, Vec2 motion, RectF area) {
    double first = 0;
    double last = 1;
    const auto clip = [&](double speed, double nearest, double furthest) {
        if (speed == 0) {
            if (nearest > 0 || furthest < 0) last = -1;
            return;
        }
        first = std::max(first, std::min(nearest / speed, furthest / speed));
        last = std::min(last, std::max(nearest / speed, furthest / speed));
    };
    clip(motion.x, area.x - box.right(), area.right() - box.x);
    clip(motion.y, area.y - box.bottom(), area.bottom() - box.y);
    return {first, last};
}

/// Against an upright or level surface the box ends exactly on it, whatever the rounding.
Vec2 resting_place(RectF box, Vec2 motion, const Encounter& met) {
    Vec2 at = box.origin() + motion * met.time();
    const Vec2 normal = met.normal();
    if (normal.y == 0) at.x = normal.x > 0 ? met.surface() : -met.surface() - box.width;
    if (normal.x == 0) at.y = normal.y > 0 ? met.surface() : -met.surface() - box.height;
    return at;
}

std::uint8_t side_touching(Vec2 normal) {
    if (std::abs(normal.x) > std::abs(normal.y) + 1e-9) return normal.x < 0 ? side::right : side::left;
    return normal.y < 0 ? side::down : side::up;
}

}  // namespace

}  // namespace nav

Result<Collision> Collision::make(const Map& map, const PassageOptions& options, std::optional<Outside> outside) {
    return Passage::make(map, options).transform([&](Passage passage) {
        return Collision(std::move(passage), outside.value_or(map.movement.side_view ? Outside::open : Outside::solid));
    });
}

Collision::Collision(Passage passage, Outside outside) : passage_(std::move(passage)), outside_(outside) {}

std::optional<Hit> Collision::sweep(RectF box, Vec2 motion, Platforms platforms) const {
    if (motion == Vec2{} || !nav::is_finite(box, motion)) return std::nullopt;
    const nav::Scenery scenery(passage_.board(), outside_);
    const Grid& grid = passage_.grid();
    const auto [start, end] = nav::time_within(box, motion, scenery.extent());
    if (start > end) return std::nullopt;
    const double cells = std::max(std::abs(motion.x) / grid.cell.width, std::abs(motion.y) / grid.cell.height);
    const int stretches = floor_to_int((end - start) * cells / nav::cells_per_stretch) + 1;

    nav::FirstHit sink{box, motion, platforms};
    for (int stretch = 0; stretch < stretches; ++stretch) {
        const double until = std::lerp(start, end, (stretch + 1.0) / stretches);
        const RectF before = box.moved(motion * std::lerp(start, end, static_cast<double>(stretch) / stretches));
        scenery.visit(before.grown(1).united(box.moved(motion * until).grown(1)), sink);
        if (sink.first && sink.first->time() <= until) break;
    }
    if (!sink.first) return std::nullopt;

    Hit hit{sink.first->time(),
            nav::resting_place(box, motion, *sink.first),
            sink.first->normal() + Vec2{},
            {},
            sink.first_is_platform};
    hit.cell = cell_beyond(RectF{hit.position.x, hit.position.y, box.width, box.height}, hit.normal);
    return hit;
}

Cell Collision::cell_beyond(RectF box, Vec2 normal) const {
    constexpr double inset = 1e-3;
    const auto along = [](double start, double length, double away, double share) {
        if (away != 0) return away > 0 ? start - inset : start + length + inset;
        return start + length / 2 + (share - 0.5) * std::max(0.0, length - 2 * inset);
    };
    const Grid& grid = passage_.grid();
    const auto probe = [&](double share) {
        return grid.cell_at({along(box.x, box.width, normal.x, share), along(box.y, box.height, normal.y, share)});
    };
    // From the middle of the box's side outward, since the box may overhang what it touches.
    const double cells = std::max(box.width / grid.cell.width, box.height / grid.cell.height);
    const int probes = std::min(floor_to_int(cells), 256) + 1;
    for (int i = 0; i <= probes; ++i)
        for (const double sign : {-0.5, 0.5}) {
            const Cell cell = probe(0.5 + sign * i / probes);
            const Ground& ground = passage_.at(cell);
            if (!ground.is_open() || (ground.platform && normal.y < 0)) return passage_.wrapped(cell);
        }
    return passage_.wrapped(probe(0.5));
}

Slide Collision::move(RectF box, Vec2 motion, Platforms platforms) const {
    if (!nav::is_finite(box, motion)) return {box};
    const Vec2 wish = motion;
    Slide slide{box};
    // The first surface turns the motion and the second may end it; slopes that meet need a few more.
    for (int surfaces = 0; surfaces < 8 && nav::dot(motion, wish) > 0; ++surfaces) {
        const std::optional<Hit> hit = sweep(slide.box, motion, platforms);
        if (!hit) {
            slide.box = slide.box.moved(motion);
            break;
        }
        slide.box = {hit->position.x, hit->position.y, box.width, box.height};
        slide.touched |= nav::side_touching(hit->normal);
        motion = motion * (1 - hit->time);
        motion -= hit->normal * nav::dot(motion, hit->normal);
    }
    return slide;
}

bool Collision::overlaps(RectF box) const {
    if (!nav::is_finite(box, {})) return false;
    const nav::Scenery scenery(passage_.board(), outside_);
    nav::AnyOverlap sink{box};
    scenery.visit(box, sink);
    // A box that lies wholly inside a cell touches none of its sides.
    const auto is_solid_at = [&](double by) {
        return scenery.is_solid(passage_.at(passage_.grid().cell_at(box.center() + Vec2{by, by})));
    };
    return sink.found || (is_solid_at(nav::touch_depth) && is_solid_at(-nav::touch_depth));
}

std::optional<Hit> Collision::cast_ray(Vec2 from, Vec2 to, Platforms platforms) const {
    if (overlaps({from.x, from.y, 0, 0})) return Hit{.position = from, .cell = passage_.grid().cell_at(from)};
    std::optional<Hit> hit = sweep(nav::ray_box(from), to - from, platforms);
    if (hit) hit->position += Vec2{nav::ray_width, nav::ray_width} * 0.5 - hit->normal * (nav::ray_width / 2);
    return hit;
}

bool Collision::can_see(Vec2 from, Vec2 to) const { return !cast_ray(from, to, Platforms::drop_through); }

std::optional<Ground> Collision::underfoot(RectF box) const {
    if (passage_.board().is_side_view()) {
        const std::optional<Hit> floor = sweep(box, {0, 0.01});
        return floor ? std::optional(passage_.at(floor->cell)) : std::nullopt;
    }
    const Vec2 feet{box.x + box.width / 2, box.bottom() - std::min(box.height / 2, 0.5)};
    const Ground& ground = passage_.at(passage_.grid().cell_at(feet));
    return ground.inside ? std::optional(ground) : std::nullopt;
}

std::vector<CellRect> Collision::solid_rectangles() const {
    const Passage::Board& board = passage_.board();
    const nav::Layout& layout = board.layout();
    nav::ZeroArray<bool> taken(layout.size());
    const auto is_free_solid = [&](CellRect line) {
        bool all = layout.bounds().contains(line);
        for (Cell cell = line.origin(); all && cell.x < line.right(); ++cell.x)
            all = board.ground(layout.index(cell)).solid && !taken[layout.index(cell)];
        return all;
    };
    std::vector<CellRect> rectangles;
    for (const CellRect area : board.areas())
        nav::for_each_cell(area, [&](Cell cell) {
            CellRect merged = CellRect::at(cell, {1, 1});
            if (!is_free_solid(merged)) return;
            while (is_free_solid({merged.right(), cell.y, 1, 1})) ++merged.width;
            while (is_free_solid({cell.x, merged.bottom(), merged.width, 1})) ++merged.height;
            nav::for_each_cell(merged, [&](Cell inside) { taken[layout.index(inside)] = true; });
            rectangles.push_back(merged);
        });
    return rectangles;
}

std::vector<Obstacle> Collision::obstacles() const {
    struct Collector {
        std::vector<Obstacle> found;

        void box(RectF /*solid_cell*/) {}
        void line(Vec2 a, Vec2 b, bool platform) { found.push_back({{a, b}, false, platform}); }
    } collector;
    const Passage::Board& board = passage_.board();
    const nav::Scenery scenery(board, Outside::open);
    nav::ZeroArray<bool> seen(board.layout().size());
    for (const CellRect area : board.areas())
        nav::for_each_cell(area, [&](Cell cell) {
            if (!board.at(cell).solid && !std::exchange(seen[board.layout().index(cell)], true))
                scenery.visit_cell(cell, collector);
        });
    const RectF canvas = to_rectf(passage_.grid().canvas(passage_.bounds()));
    board.survey().for_each_shape(canvas, [&](const nav::Outline& outline, Vec2 offset, bool platform) {
        if (board.overrules(outline.bounds().moved(offset))) return;
        Obstacle& added = collector.found.emplace_back(Obstacle{outline.points(), outline.closed(), platform});
        for (Vec2& point : added.points) point += offset;
    });
    return std::move(collector.found);
}

}  // namespace tw
