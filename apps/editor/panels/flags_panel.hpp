#pragma once

#include <QPushButton>

#include "model/flag_modes.hpp"
#include "palette_panel.hpp"

namespace tw::editor {

/// Passage and the other flags, shown on the sheets and changed by clicking on them.
class FlagsPanel final : public PagedPanel {
public:
    FlagsPanel();

    bool suits_map() const override;

protected:
    void refresh(Changes changes) override;
    void rebuild() override;
    void decorate(QPainter& painter, const Swatch& swatch, QRect box) override;

private:
    const Layer* tile_layer() const;
    const FlagMode& mode() const { return modes_[std::max(chooser_->currentIndex(), 0)]; }
    void show_mode();
    void click(const Swatch& swatch, Vec2 within, bool backward);

    QComboBox* chooser_;
    QLabel* legend_;
    QPushButton* add_tileset_;
    std::vector<FlagMode> modes_;
};

}  // namespace tw::editor
