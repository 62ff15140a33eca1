#include "tileset_panel.hpp"

#include <QPainter>
#include <QVBoxLayout>

#include "dialogs/dialogs.hpp"
#include "parts/look.hpp"

namespace tw::editor {

TilesetPanel::TilesetPanel() : hint_(hint_label()) {
    chooser_->setObjectName("tileset");
    tasks_->setObjectName("tileset task");
    tasks_->addItems({"Terrains", "Collision", "Animation"});
    sheet_->setObjectName("tileset sheet");
    for (QComboBox* box : {chooser_, tasks_, sets_, terrains_}) {
        box->setFocusPolicy(Qt::NoFocus);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    }
    tools_->addWidget(make_terrain_tools());
    tools_->addWidget(make_collision_tools());
    tools_->addWidget(make_animation_tools());

    auto* top = new QHBoxLayout;
    top->setSpacing(2);
    top->addWidget(chooser_, 1);
    top->addWidget(tasks_, 1);
    top->addWidget(icon_button("add", "Add Tileset", [this] { add_tileset(); }));
    top->addWidget(icon_button("note", "Tileset Properties", [this] { show_record(); }));
    auto* inner = new QVBoxLayout(body_);
    inner->setContentsMargins({});
    inner->addLayout(top);
    inner->addWidget(tools_);
    inner->addWidget(sheet_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addWidget(body_, 1);
    column->addWidget(hint_);

    connect(chooser_, &QComboBox::activated, this, [this] { rebuild_now(); });
    connect(tasks_, &QComboBox::currentIndexChanged, this, [this] { show_task(); });
    sheet_->paint_swatch = [this](QPainter& painter, int place, QRect box) {
        paint_tile(painter, numbers_[place], box);
    };
    sheet_->tip_of = [this](int place) { return QString("Tile %1").arg(numbers_[place]); };
    sheet_->on_click = [this](int place, Qt::MouseButton button, QPointF within) {
        click(numbers_[place], button, within);
    };
    sheet_->on_stroke = [this](int place, Qt::MouseButton button, QPointF within) {
        if (task() == Task::terrains) label(numbers_[place], within, button == Qt::RightButton);
    };
    sheet_->on_release = [this](Qt::KeyboardModifiers /*held*/) {
        if (std::optional<Tileset> wanted = std::exchange(pending_, std::nullopt))
            change("Label Terrain", [&](Tileset& changed) { changed = std::move(*wanted); });
    };
}

void TilesetPanel::refresh(Changes changes) {
    rebuild_when_seen(changes.sources || (changes.structure && changes.steps));
}

void TilesetPanel::rebuild() {
    const bool is_editable = session().document().edits_tilesets();
    const std::vector<TilesetSlot> slots = is_editable ? session().map().tilesets : std::vector<TilesetSlot>{};
    const int was = static_cast<int>(index());
    chooser_->clear();
    for (const TilesetSlot& slot : slots) chooser_->addItem(qt(slot.tileset->name));
    chooser_->setCurrentIndex(std::min(was, chooser_->count() - 1));
    shown_ = slots.empty() ? std::make_shared<const Tileset>() : slots[index()].tileset;
    pending_.reset();
    pictures_.clear();
    numbers_.clear();
    for (std::uint32_t number = 0; number < shown_->count(); ++number)
        if (shown_->has(number)) numbers_.push_back(number);
    if (!shown_->has(tile_)) tile_ = numbers_.empty() ? 0 : numbers_.front();
    sheet_->set_layout({static_cast<int>(numbers_.size()), shown_->cutting.columns,
                        shown_->cutting.columns > 0 ? shown_->tile_size : Size{32, 32}, false, 48});
    body_->setVisible(is_editable);
    tools_->setEnabled(!numbers_.empty());
    show_task();
}

void TilesetPanel::show_task() {
    static constexpr std::array hints{
        "Drag over the corners or edges of tiles to give them the terrain. The right button clears. Ctrl and the wheel "
        "zoom.",
        "Choose a tile, then drag on its picture to add a shape. The right button removes one.",
        "Choose a tile, then right-click the tiles that are its frames."};
    hint_->setAlignment(body_->isHidden() ? Qt::AlignCenter : Qt::AlignLeft);
    hint_->setText(body_->isHidden() ? "This kind of map has no tilesets of its own to edit."
                   : task() == Task::terrains && !wang_set()
                       ? "Add a terrain set to paint with corners or edges that fit."
                       : hints.at(tasks_->currentIndex()));
    tools_->setCurrentIndex(tasks_->currentIndex());
    tools_->setFixedHeight(tools_->currentWidget()->sizeHint().height());
    show_terrains();
    show_tile();
}

const QImage& TilesetPanel::picture_of(std::uint32_t number) {
    const auto [entry, is_new] = pictures_.try_emplace(number);
    if (is_new) entry->second = qt(shown_->picture(number));
    return entry->second;
}

void TilesetPanel::paint_tile(QPainter& painter, std::uint32_t number, QRect box) {
    painter.fillRect(box, colors::paper);
    draw_fitted(painter, picture_of(number), box);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(colors::desk);
    painter.drawRect(box);
    if (task() == Task::terrains) {
        paint_labels(painter, number, box);
        return;
    }
    const TileDetails* own = tileset().details_of(number);
    if (own && task() == Task::collision) draw_shapes(painter, own->collision, picture_of(number).size(), box);
    if (own && task() == Task::animation && !own->animation.frames.empty()) {
        const QRect badge(box.bottomRight() - QPoint(13, 13), QSize(13, 13));
        painter.fillRect(badge, Qt::black);
        icon("play", colors::warning).paint(&painter, badge);
    }
    if (number == tile_) draw_chosen(painter, box);
}

void TilesetPanel::click(std::uint32_t number, Qt::MouseButton button, QPointF within) {
    if (task() == Task::terrains) {
        label(number, within, button == Qt::RightButton);
    } else if (task() == Task::animation && button == Qt::RightButton) {
        change("Add Frame", [&](Tileset& changed) {
            changed.details[tile_].animation.frames.push_back({number, std::chrono::milliseconds(duration_->value())});
        });
    } else {
        tile_ = number;
        show_tile();
    }
}

void TilesetPanel::change(const std::string& name, const std::function<void(Tileset&)>& work,
                          std::string_view gesture) {
    toolbox().release();
    Tileset wanted = *shown_;
    work(wanted);
    succeeds(session().revise(
        name, [&](Edit& edit, Draft& draft) { edit.source().revise_tileset(draft, edit.map(), index(), wanted); },
        gesture));
    rebuild_now();
}

void TilesetPanel::add_tileset() {
    const TilesetPtr wanted = ask_sheet(this, session().file());
    if (!wanted || !succeeds(session().revise(
                       "Add Tileset", [&](Edit& edit, Draft& draft) { edit.source().adopt_tileset(draft, *wanted); })))
        return;
    rebuild_now();
    chooser_->setCurrentIndex(chooser_->count() - 1);
    rebuild_now();
}

void TilesetPanel::show_record() {
    if (chooser_->count() == 0) return;
    // A revision that changes nothing still tells where the tileset is written.
    succeeds(session().revise({}, [&](Edit& edit, Draft& draft) {
        session().choose({edit.source().revise_tileset(draft, edit.map(), index(), *shown_)});
    }));
}

}  // namespace tw::editor
