// Labelling the corners and edges of tiles with terrains.
#include <array>
#include <ranges>

#include <QGridLayout>
#include <QPainter>

#include "parts/form.hpp"
#include "parts/look.hpp"
#include "tileset_panel.hpp"

namespace tw::editor {

namespace {

/// Clockwise from the top edge, on a tile that runs from 0 to 1.
constexpr std::array<QPointF, 8> label_places{{{0.5, 0}, {1, 0}, {1, 0.5}, {1, 1}, {0.5, 1}, {0, 1}, {0, 0.5}, {0, 0}}};

bool has_place(const WangSet& set, std::size_t place) {
    return set.kind == WangSet::Kind::mixed || (place % 2 == 1) == (set.kind == WangSet::Kind::corner);
}

}  // namespace

QWidget* TilesetPanel::make_terrain_tools() {
    sets_->setObjectName("terrain set");
    sets_->setPlaceholderText("No terrain set");
    terrains_->setObjectName("terrain");
    terrains_->setPlaceholderText("No terrain");
    connect(sets_, &QComboBox::activated, this, [this] { show_task(); });
    auto* tools = new QWidget;
    auto* grid = new QGridLayout(tools);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(sets_, 0, 0);
    grid->addWidget(icon_button("add", "Add Terrain Set", [this] { add_wang_set(); }), 0, 1);
    grid->addWidget(terrains_, 1, 0);
    grid->addWidget(icon_button("add", "Add Terrain", [this] { add_terrain(); }), 1, 1);
    return tools;
}

const WangSet* TilesetPanel::wang_set() const {
    const std::vector<WangSet>& all = tileset().wang_sets;
    return all.empty() ? nullptr : &all[std::clamp<std::size_t>(std::max(sets_->currentIndex(), 0), 0, all.size() - 1)];
}

void TilesetPanel::show_terrains() {
    const int set = sets_->currentIndex();
    const int terrain = terrains_->currentIndex();
    sets_->clear();
    terrains_->clear();
    if (tileset().wang_sets.empty()) return;
    for (const WangSet& listed : tileset().wang_sets) sets_->addItem(qt(listed.name));
    sets_->setCurrentIndex(std::clamp(set, 0, sets_->count() - 1));
    for (const WangSet::Terrain& listed : wang_set()->terrains)
        terrains_->addItem(swatch_icon(listed.color), qt(listed.name));
    terrains_->setCurrentIndex(std::min(std::max(terrain, 0), terrains_->count() - 1));
}

void TilesetPanel::add_wang_set() {
    Form form(this, "Add Terrain Set");
    QLineEdit* name = form.add("Name", new QLineEdit("Ground"));
    QComboBox* kind =
        form.choice("Tiles match by", {"Corners, as grass and water do", "Edges, as roads and fences do", "Both"});
    QLineEdit* first = form.add("First terrain", new QLineEdit("Grass"));
    if (!form.ask("Add")) return;
    change("Add Terrain Set", [&](Tileset& changed) {
        changed.wang_sets.push_back({name->text().toStdString(),
                                     static_cast<WangSet::Kind>(kind->currentIndex()),
                                     {{first->text().toStdString(), distinct_color(0)}}});
    });
    sets_->setCurrentIndex(sets_->count() - 1);
    show_task();
}

void TilesetPanel::add_terrain() {
    if (!wang_set()) {
        add_wang_set();
        return;
    }
    Form form(this, "Add Terrain");
    QLineEdit* name = form.add("Name", new QLineEdit);
    if (!form.ask("Add")) return;
    change("Add Terrain", [&](Tileset& changed) {
        std::vector<WangSet::Terrain>& all = changed.wang_sets[sets_->currentIndex()].terrains;
        all.push_back({name->text().toStdString(), distinct_color(all.size())});
    });
    terrains_->setCurrentIndex(terrains_->count() - 1);
}

void TilesetPanel::paint_labels(QPainter& painter, std::uint32_t number, QRect box) const {
    const WangSet* set = wang_set();
    if (!set || !set->tiles.contains(number)) return;
    painter.save();
    painter.setClipRect(box);
    painter.setRenderHint(QPainter::Antialiasing);
    const double radius = set->kind == WangSet::Kind::mixed ? 0.22 : 0.36;
    for (std::size_t place = 0; place < label_places.size(); ++place) {
        const std::size_t label = set->tiles.at(number)[place];
        if (label == 0 || label > set->terrains.size() || !has_place(*set, place)) continue;
        painter.setPen(QColor(0, 0, 0, 200));
        painter.setBrush(qt(faded(set->terrains[label - 1].color, 0.75)));
        const QPointF centre(box.x() + label_places[place].x() * box.width(),
                             box.y() + label_places[place].y() * box.height());
        painter.drawEllipse(centre, radius * box.width(), radius * box.height());
    }
    painter.restore();
}

void TilesetPanel::label(std::uint32_t number, QPointF within, bool erases) {
    if (!wang_set() || terrains_->count() == 0) return;
    if (!pending_) pending_ = *shown_;
    WangSet& set = pending_->wang_sets[sets_->currentIndex()];
    const auto distance = [&](std::size_t place) {
        return has_place(set, place) ? QLineF(within, label_places[place]).length() : 2.0;
    };
    const std::size_t nearest = std::ranges::min(std::views::iota(0UZ, label_places.size()), {}, distance);
    set.tiles[number][nearest] = static_cast<std::uint8_t>(erases ? 0 : terrains_->currentIndex() + 1);
    if (set.tiles[number] == WangSet::Labels{}) set.tiles.erase(number);
    sheet_->viewport()->update();
}

}  // namespace tw::editor
