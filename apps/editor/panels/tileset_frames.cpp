// What belongs to one tile: its collision shapes and its animation.
#include <QGridLayout>
#include <QPainter>

#include "parts/look.hpp"
#include "tileset_panel.hpp"

namespace tw::editor {

QWidget* TilesetPanel::make_collision_tools() {
    auto* kind = new QComboBox;
    kind->setObjectName("shape kind");
    kind->setFocusPolicy(Qt::NoFocus);
    kind->addItems({"Rectangle", "Ellipse", "Polygon"});
    kind->setToolTip("For a polygon, click its corners, and then the first again");
    connect(kind, &QComboBox::currentIndexChanged, this, [this](int chosen) {
        pad_->set_kind(std::array{ShapeKind::rectangle, ShapeKind::ellipse, ShapeKind::polygon}.at(chosen));
    });
    pad_->on_change = [this](const std::vector<Shape>& shapes) {
        change("Change Collision", [&](Tileset& changed) { changed.details[tile_].collision = shapes; });
    };
    auto* tools = new QWidget;
    auto* row = new QHBoxLayout(tools);
    row->setContentsMargins({});
    row->addWidget(pad_);
    row->addWidget(kind, 1, Qt::AlignTop);
    return tools;
}

QWidget* TilesetPanel::make_animation_tools() {
    frames_->setObjectName("frames");
    frames_->setViewMode(QListView::IconMode);
    frames_->setMovement(QListView::Static);
    frames_->setWrapping(false);
    frames_->setIconSize({32, 32});
    frames_->setFixedHeight(72);
    frames_->setFocusPolicy(Qt::NoFocus);
    film_->setFixedSize(72, 72);
    duration_->setObjectName("duration");
    duration_->setRange(1, 600'000);
    duration_->setValue(150);
    duration_->setSingleStep(10);
    duration_->setSuffix(" ms");
    duration_->setKeyboardTracking(false);
    duration_->setToolTip("How long the chosen frame shows, and new ones");
    const auto with_frame = [this](const std::string& name,
                                   const std::function<void(std::vector<Animation::Frame>&, int)>& work) {
        if (const int row = frames_->currentRow(); row >= 0)
            change(name, [&](Tileset& changed) { work(changed.details[tile_].animation.frames, row); });
    };
    connect(duration_, &QSpinBox::valueChanged, this, [with_frame](int length) {
        with_frame("Time Frame",
                   [&](auto& frames, int row) { frames[row].duration = std::chrono::milliseconds(length); });
    });
    connect(frames_, &QListWidget::itemClicked, this, [this] {
        const QSignalBlocker quiet(duration_);
        duration_->setValue(static_cast<int>(details().animation.frames[frames_->currentRow()].duration /
                                             std::chrono::milliseconds(1)));
    });
    connect(&ticks_, &QTimer::timeout, this, [this] { play(); });
    ticks_.start(30);

    auto* tools = new QWidget;
    auto* grid = new QGridLayout(tools);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(film_, 0, 0);
    grid->addWidget(frames_, 0, 1, 1, 3);
    grid->addWidget(duration_, 1, 1);
    grid->addWidget(icon_button("back", "Move Frame Earlier",
                                [this, with_frame] {
                                    with_frame("Move Frame", [this](auto& frames, int row) {
                                        std::swap(frames[row], frames[std::max(row - 1, 0)]);
                                        frames_->setCurrentRow(std::max(row - 1, 0));
                                    });
                                }),
                    1, 2);
    grid->addWidget(icon_button("remove", "Remove Frame",
                                [with_frame] {
                                    with_frame("Remove Frame",
                                               [](auto& frames, int row) { frames.erase(frames.begin() + row); });
                                }),
                    1, 3);
    return tools;
}

void TilesetPanel::show_tile() {
    const TileDetails own = details();
    pad_->show_tile(picture_of(tile_), own.collision);
    const int row = frames_->currentRow();
    frames_->clear();
    for (const Animation::Frame& frame : own.animation.frames)
        new QListWidgetItem(QPixmap::fromImage(picture_of(frame.tile).scaled(64, 64, Qt::KeepAspectRatio)),
                            QString::number(frame.duration / std::chrono::milliseconds(1)), frames_);
    frames_->setCurrentRow(std::min(row, frames_->count() - 1));
    sheet_->viewport()->update();
    play();
}

void TilesetPanel::play() {
    if (!film_->isVisible() || !shown_) return;
    time_ += ticks_.intervalAsDuration();
    const Animation animation = details().animation;
    QPixmap still(film_->size() * devicePixelRatio());
    still.fill(colors::paper);
    QPainter painter(&still);
    draw_fitted(painter,
                picture_of(animation.frames.empty() ? tile_ : animation.frames[animation.frame_at(time_)].tile),
                still.rect());
    painter.end();
    still.setDevicePixelRatio(devicePixelRatio());
    film_->setPixmap(still);
}

}  // namespace tw::editor
