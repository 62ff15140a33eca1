#pragma once

#include "palette_panel.hpp"
#include "parts/cutout_painter.hpp"

namespace tw::editor {

/// What can be placed, a page for each layer, and the map's tiles where objects may show them.
class ObjectsPanel final : public PagedPanel {
public:
    ObjectsPanel();
    bool is_settled() const override { return !specimens_.is_running(); }

protected:
    void refresh(Changes changes) override;
    void rebuild() override;
    void decorate(QPainter& painter, const Swatch& swatch, QRect box) override;
    const QImage& picture_of(const Swatch& swatch) override;

private:
    void fetch_specimens();
    std::vector<PalettePage> make_pages() const;
    const Article* tile_bearer() const;
    void choose(const Swatch& swatch);

    std::vector<Article> articles_;
    std::map<std::size_t, QImage> icons_;
    CutoutPainter cutouts_;
    std::string paged_layer_;
    LayerId layer_ = 0;
    Job specimens_;
};

}  // namespace tw::editor
