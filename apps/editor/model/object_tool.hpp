// Choosing, moving, resizing and turning objects, and dragging their points.
#pragma once

#include <tilewright/world/moving.hpp>

#include "record_tool.hpp"

namespace tw::editor {

class ObjectTool final : public RecordTool {
public:
    using RecordTool::RecordTool;

    Sketch sketch(const std::optional<Aim>& aim, RectF view, double reach) const override;

    /// Those in the current room.
    void choose_all();
    /// Chooses the first thing that the chosen object contains, such as an event's page. False if there is none.
    bool enter();
    /// By a pixel, or a cell. It moves the chosen point, if there is one.
    [[nodiscard]] Result<> nudge(Cell way, bool by_cells);
    [[nodiscard]] Result<> turn_by(double degrees);
    /// About the middle of them all.
    [[nodiscard]] Result<> flip(Mirroring way);
    /// After the chosen point, or else last.
    [[nodiscard]] Result<> add_point_at(const Aim& aim);
    /// The chosen point, or else the chosen records.
    [[nodiscard]] Result<> remove();

    /// While this is set, a click gives it an object and chooses nothing.
    std::function<void(const Address&)> on_pick;

private:
    struct Handle {
        Sketch::Grip grip;
        Sides sides;
        std::size_t point = 0;
    };
    enum class Drag { nothing, box, things, handle };

    void begin(const Aim& aim) override;
    Result<> finish(const Aim& aim) override;

    /// Null unless just one is chosen.
    const Thing* only_thing() const;
    std::optional<std::size_t> chosen_point() const;
    std::vector<Handle> handles(double reach) const;
    /// Of the drag so far.
    Vec2 way(const Aim& aim) const;
    double angle(const Aim& aim) const;
    Shape resized(const Aim& aim) const;
    void choose_box(const Aim& aim);
    Result<> resize(const Aim& aim);
    Result<> move_by(Vec2 by, std::string_view gesture = {});

    // object_sketch.cpp
    void sketch_names(Sketch& sketch, RectF view) const;
    void sketch_chosen(Sketch& sketch, const std::optional<Aim>& aim, RectF view) const;
    void sketch_handles(Sketch& sketch, const std::optional<Aim>& aim, double reach) const;

    Drag drag_ = Drag::nothing;
    Handle held_;
    std::optional<std::pair<Address, std::size_t>> point_;
};

}  // namespace tw::editor
