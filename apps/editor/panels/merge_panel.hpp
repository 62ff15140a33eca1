#pragma once

#include <QLabel>
#include <QTreeWidget>

#include "maps/open_map.hpp"

namespace tw::editor {

/// The clashes of a merge, each with what the two sides made of it.
class MergePanel final : public Panel {
public:
    MergePanel();
    QSize sizeHint() const override { return {400, 150}; }

    std::function<void(Vec2)> on_look;

protected:
    void refresh(Changes changes) override;

private:
    void take(Side side);

    QTreeWidget* tree_ = new QTreeWidget;
    QLabel* summary_;
};

}  // namespace tw::editor
