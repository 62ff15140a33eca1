#pragma once

#include "catalogue.hpp"
#include "record_tool.hpp"

namespace tw::editor {

/// A click places an article, and a drag also gives it its size.
class PlacingTool final : public RecordTool {
public:
    using RecordTool::RecordTool;

    Sketch sketch(const std::optional<Aim>& aim, RectF view, double reach) const override;

    std::optional<Article> article;

private:
    void begin(const Aim& /*aim*/) override {}
    Result<> finish(const Aim& aim) override;

    Vec2 corner_near(Vec2 point, bool on_grid) const;
    /// Where a click would put the object's position.
    Vec2 anchor_for(const Aim& aim) const;
    RectF dragged_box(const Aim& aim) const;
    /// After a click. Zero if it has a size of its own.
    void give_shape(Edit& edit, const Address& added) const;
    Vec2 size_for(const Address& added) const;
};

}  // namespace tw::editor
