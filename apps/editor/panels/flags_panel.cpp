#include "flags_panel.hpp"

#include <QPainter>
#include <QPainterPath>

#include <tilewright/tools/tileset_editing.hpp>

#include "dialogs/dialogs.hpp"
#include "parts/look.hpp"

namespace tw::editor {

namespace {

// These paths lie on a field from -1 to 1.

QPainterPath star_path() {
    QPainterPath path;
    for (int corner = 0; corner < 10; ++corner) {
        const QPointF tip = QLineF::fromPolar(corner % 2 == 0 ? 0.62 : 0.26, 90 + 36 * corner).p2();
        corner == 0 ? path.moveTo(tip) : path.lineTo(tip);
    }
    path.closeSubpath();
    return path;
}

QPainterPath lines_path(std::initializer_list<QLineF> lines) {
    QPainterPath path;
    for (const QLineF& line : lines) {
        path.moveTo(line.p1());
        path.lineTo(line.p2());
    }
    return path;
}

QPainterPath circle_path(double radius) {
    QPainterPath path;
    path.addEllipse(QPointF(), radius, radius);
    return path;
}

void draw_sign(QPainter& painter, QRect box, const QPainterPath& path, QColor color) {
    QTransform place;
    place.translate(QRectF(box).center().x(), QRectF(box).center().y());
    place.scale(box.height() / 2.0, box.height() / 2.0);
    painter.strokePath(place.map(path), QPen(Qt::black, 4.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(place.map(path), QPen(color, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void draw_directions(QPainter& painter, QRect box, int blocked) {
    const QPainterPath arrow = lines_path({{0.48, -0.2, 0.7, 0}, {0.7, 0, 0.48, 0.2}});
    const QPainterPath bar = lines_path({{0.7, -0.35, 0.7, 0.35}});
    for (const auto& [bit, angle] : {std::pair{side::right, 0}, {side::down, 90}, {side::left, 180}, {side::up, 270}})
        draw_sign(painter, box, QTransform().rotate(angle).map(blocked & bit ? bar : arrow),
                  blocked & bit ? colors::error : QColor(Qt::white));
}

}  // namespace

FlagsPanel::FlagsPanel()
    : PagedPanel("flags"), chooser_(new QComboBox), legend_(new QLabel), add_tileset_(new QPushButton("Add Tileset…")) {
    chooser_->setObjectName("flag");
    chooser_->setFocusPolicy(Qt::NoFocus);
    add_tileset_->setObjectName("add tileset");
    add_tileset_->setFocusPolicy(Qt::NoFocus);
    legend_->setWordWrap(true);
    legend_->setForegroundRole(QPalette::PlaceholderText);
    auto* row = new QHBoxLayout;
    row->addWidget(chooser_, 1);
    row->addWidget(add_tileset_);
    column().insertLayout(0, row);
    column().addWidget(legend_);
    connect(chooser_, &QComboBox::currentIndexChanged, this, [this] { show_mode(); });
    connect(add_tileset_, &QPushButton::clicked, this, [this] {
        const auto list = open_tileset_list(session().file(), session().options());
        const auto settings = succeeds(list) ? ask_new_tileset(this, **list) : std::nullopt;
        if (!settings) return;
        if (const Result<int> id = add_tileset(**list, *settings); succeeds(id))
            toolbox().on_message("Added tileset " + std::to_string(*id) + " to " + (*list)->file().name() + ".");
    });
    grid().on_click = [this](int index, Qt::MouseButton button, QPointF within) {
        click(page().swatches[index], {within.x(), within.y()}, button == Qt::RightButton);
    };
}

bool FlagsPanel::suits_map() const {
    return session().document().holds_traits() || open_tileset_list(session().file(), session().options());
}

void FlagsPanel::refresh(Changes changes) {
    rebuild_when_seen(changes.sources);
    if (changes.steps) grid().viewport()->update();
}

const Layer* FlagsPanel::tile_layer() const {
    const std::vector<Layer>& layers = session().map().layers;
    const auto found = std::ranges::find_if(
        layers, [](const Layer& layer) { return layer.cells() && layer.cells()->authored == Authored::tiles; });
    return found == layers.end() ? nullptr : &*found;
}

void FlagsPanel::rebuild() {
    std::vector<PalettePage> offered =
        tile_layer() ? palette_of(session().map(), *tile_layer()) : std::vector<PalettePage>{};
    // A Wang terrain's tiles are all on its sheet, and are set there one by one.
    std::erase_if(offered, [this](const PalettePage& listed) {
        const auto sample = session().map().find_tile(listed.swatches.front().tile);
        return listed.swatches.front().ink.kind == Ink::Kind::terrain &&
               (!sample || !sample->tileset->wang_sets.empty());
    });
    for (PalettePage& listed : offered) listed.shows_names = false;
    modes_.clear();
    if (!offered.empty())
        modes_ = flag_modes_of(session(), std::ranges::max(offered.back().swatches, {}, [](const Swatch& swatch) {
                                              return swatch.tile.bits;
                                          }).tile);
    if (modes_.empty()) offered.clear();
    set_pages(std::move(offered), "This map's tiles have no flags that can be set here.");

    const QString name = chooser_->currentText();
    chooser_->clear();
    for (const FlagMode& listed : modes_) chooser_->addItem(qt(listed.name));
    chooser_->setCurrentIndex(std::max(chooser_->findText(name), 0));
    chooser_->setVisible(!modes_.empty());
    add_tileset_->setVisible(open_tileset_list(session().file(), session().options()).has_value());
    show_mode();
}

void FlagsPanel::show_mode() {
    static constexpr std::array legends{
        "Click a tile to step through open (○), blocked (✕) and, where there is one, star (☆).",
        "Click near a side of a tile to block or open it.", "Click a tile to switch it on or off.",
        "Click a tile to count up, and right-click to count down."};
    legend_->setText(modes_.empty() ? "" : legends.at(static_cast<std::size_t>(mode().kind)));
    grid().viewport()->update();
}

void FlagsPanel::decorate(QPainter& painter, const Swatch& swatch, QRect box) {
    const int value = mode().get(session().map().traits_of(swatch.tile));
    painter.fillRect(box, QColor(0, 0, 0, 50));
    painter.setRenderHint(QPainter::Antialiasing);
    if (mode().kind == FlagMode::Kind::directions) {
        draw_directions(painter, box, value);
    } else if (mode().kind == FlagMode::Kind::passage) {
        const QPainterPath cross = lines_path({{-0.38, -0.38, 0.38, 0.38}, {-0.38, 0.38, 0.38, -0.38}});
        draw_sign(painter, box,
                  value == 0   ? circle_path(0.4)
                  : value == 1 ? cross
                               : star_path(),
                  value == 0   ? QColor(Qt::white)
                  : value == 1 ? colors::error
                               : colors::warning);
    } else if (value == 0) {
        draw_sign(painter, box, circle_path(0.02), colors::faint);
    } else if (mode().kind == FlagMode::Kind::toggle) {
        draw_sign(painter, box, lines_path({{-0.45, 0, -0.12, 0.35}, {-0.12, 0.35, 0.45, -0.35}}), colors::warning);
    } else {
        painter.fillRect(box.adjusted(5, 5, -5, -5), QColor(0, 0, 0, 200));
        painter.setPen(colors::warning);
        painter.drawText(box, Qt::AlignCenter, QString::number(value));
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void FlagsPanel::click(const Swatch& swatch, Vec2 within, bool backward) {
    if (swatch.is_gap()) return;
    const FlagMode::Change change = mode().click(session().map().traits_of(swatch.tile), within, backward);
    succeeds(change_flags(session(), *tile_layer(), tiles_of(session().map(), *tile_layer(), swatch), change));
}

}  // namespace tw::editor
