// Adding, moving and resizing rooms.
#pragma once

#include <tilewright/world/lookup.hpp>

#include "record_tool.hpp"

namespace tw::editor {

/// Nothing if the map takes no rooms.
std::optional<Opening> room_opening(const Session& session);

class RoomTool final : public RecordTool {
public:
    using RecordTool::RecordTool;

    Sketch sketch(const std::optional<Aim>& aim, RectF view, double reach) const override;

    /// That of the current room, if it has one.
    std::optional<Address> record() const;
    bool is_room_chosen() const { return record() && session().chosen() == std::vector{*record()}; }
    /// By default it lies to the right of the current one, and is as large.
    [[nodiscard]] Result<> add(std::optional<Rect> wanted = {});
    [[nodiscard]] Result<> duplicate();
    [[nodiscard]] Result<> nudge(Cell way);
    [[nodiscard]] Result<> remove();

private:
    enum class Drag { add, move, resize };

    void begin(const Aim& aim) override;
    Result<> finish(const Aim& aim) override;

    /// The current room's, in whole cells.
    Rect area() const;
    /// The first place to the right of the current room where one of its size fits.
    Rect free_place() const;
    std::optional<Sides> sides_at(const Aim& aim) const;
    Rect dragged(const Aim& aim) const;
    void choose(const Address& room);

    Drag drag_ = Drag::add;
    Sides sides_;
};

}  // namespace tw::editor
