// What the tools that work on records share. While dragging they only sketch, and they edit once, on release, so a
// frame costs the same however long the map takes to follow.
#pragma once

#include <string>
#include <vector>

#include "session.hpp"

namespace tw::editor {

/// Where the pointer is.
struct Aim {
    Vec2 point;  ///< In the map's pixels.
    Cell cell;   ///< On the current layer's grid.
    bool shift = false;
    bool control = false;
    double reach = 0;  ///< How many of the map's pixels are still "on" a handle or an edge.
};

/// What a tool shows over the map, in the map's pixels.
struct Sketch {
    struct Line {
        enum class Style { hovered, chosen, dragged, arrow };
        std::vector<Vec2> points;
        Style style = Style::chosen;
        bool is_closed = true;
    };
    struct Grip {
        enum class Style { size, turn, point, chosen_point };
        Vec2 at;
        Style style = Style::size;
    };

    std::vector<Cutout> ghosts;
    std::vector<Line> lines;
    std::vector<Grip> grips;
    std::vector<std::pair<Vec2, std::string>> names;  ///< Each above its point.
    std::string note;                                 ///< Beside the pointer.
};

class RecordTool {
public:
    explicit RecordTool(Session& session) : session_(&session) {}
    RecordTool(const RecordTool&) = delete;
    RecordTool& operator=(const RecordTool&) = delete;
    virtual ~RecordTool() = default;

    void press(const Aim& aim) {
        start_ = aim;
        has_moved_ = false;
        begin(aim);
    }
    void drag(const Aim& aim) {
        const Vec2 way = aim.point - start_->point;
        has_moved_ = has_moved_ || std::hypot(way.x, way.y) > aim.reach / 2;
    }
    [[nodiscard]] Result<> release(const Aim& aim) {
        Result<> done = finish(aim);
        cancel();
        return done;
    }
    void cancel() { start_.reset(); }
    bool is_dragging() const { return start_.has_value(); }

    virtual Sketch sketch(const std::optional<Aim>& aim, RectF view, double reach) const = 0;

    /// Whether drags keep to the grid. Ctrl does the opposite.
    bool snaps = true;

protected:
    virtual void begin(const Aim& aim) = 0;
    virtual Result<> finish(const Aim& aim) = 0;

    Session& session() const { return *session_; }
    const Aim& start() const { return *start_; }
    /// False for what is still a click.
    bool has_moved() const { return start_ && has_moved_; }
    bool is_snapping(const Aim& aim) const { return snaps != aim.control; }
    /// In whole cells, or else whole pixels.
    Vec2 stepped(Vec2 way, bool by_cells) const {
        if (!by_cells) return to_vec2(rounded(way));
        const Grid& grid = session_->map().grid;
        return grid.center(grid.cell_at(grid.center({}) + way)) - grid.center({});
    }

private:
    Session* session_;
    std::optional<Aim> start_;
    bool has_moved_ = false;
};

inline std::vector<Vec2> corners_of(RectF box) {
    return {box.origin(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

/// The sides of a box that a grip moves: -1, 0 or 1 on each axis.
struct Sides {
    int x = 0;
    int y = 0;

    Vec2 on(RectF box) const { return box.center() + Vec2{x * box.width / 2, y * box.height / 2}; }
    /// It gets no smaller than `least`, unless it was.
    RectF dragged(RectF box, Vec2 way, Vec2 least) const {
        const double width = std::max(box.width + x * way.x, std::min(least.x, box.width));
        const double height = std::max(box.height + y * way.y, std::min(least.y, box.height));
        return {x < 0 ? box.right() - width : box.x, y < 0 ? box.bottom() - height : box.y, width, height};
    }
};

}  // namespace tw::editor
