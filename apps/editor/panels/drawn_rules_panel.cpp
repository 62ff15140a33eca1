#include "drawn_rules_panel.hpp"

#include <QPainter>
#include <QVBoxLayout>

#include <tilewright/render/renderer.hpp>

#include "parts/look.hpp"

namespace tw::editor {

DrawnRulesPanel::DrawnRulesPanel() : verdict_(hint_label()) {
    list_->setObjectName("drawn rules");
    list_->viewport()->setCursor(Qt::PointingHandCursor);
    list_->paint_swatch = [this](QPainter& painter, int rule, QRect box) { paint_row(painter, rule, box); };
    list_->tip_of = [this](int rule) { return "Open " + qt(rules_.pages()[rules_.rules()[rule].page].file.name()); };
    list_->on_click = [this](int rule, Qt::MouseButton /*button*/, QPointF /*within*/) {
        on_open(File(rules_.pages()[rules_.rules()[rule].page].file));
    };
    verdict_->setObjectName("verdict");
    verdict_->setAlignment(Qt::AlignTop);
    verdict_->setFixedHeight(3 * fontMetrics().lineSpacing());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(list_, 1);
    column->addWidget(verdict_);
}

bool DrawnRulesPanel::fill() {
    const Result<DrawnRules> read = DrawnRules::of(session().document());
    rules_ = read.value_or(DrawnRules{});
    winners_.clear();
    pictures_.clear();
    list_->set_layout({.count = static_cast<int>(rules_.rules().size()), .as_list = true});
    verdict_->setText(read ? "Point at a cell to see which rule wins it. Click a rule to open its map."
                           : qt(read.error()));
    return !read || !rules_.rules().empty();
}

QString DrawnRulesPanel::name_of(std::size_t rule) const {
    const auto& [page, cells] = rules_.rules()[rule];
    return QString("%1 at %2, %3").arg(qt(rules_.pages()[page].file.stem())).arg(cells.x).arg(cells.y);
}

void DrawnRulesPanel::show_winners() {
    if (!open_map() || !isVisible() || !toolbox().aim() || rules_.rules().empty()) return;
    const Cell cell = toolbox().aim()->cell;
    Result<std::vector<DrawnRules::Winner>> found;
    toolbox().without_preview([&] { found = rules_.winners(session().map(), cell); });
    winners_ = found.value_or({});
    QStringList verdicts;
    for (const auto& [rule, layer, is_current] : winners_) {
        verdicts.append(QString(is_current ? "%1 wins on %2" : "%1 will win on %2 when the rules are run")
                            .arg(name_of(rule), qt(layer)));
        list_->scroll_to(static_cast<int>(rule));
    }
    if (verdicts.empty()) verdicts.append("no rule fits it as it is now");
    verdict_->setText(found ? QString("Cell %1, %2: ").arg(cell.x).arg(cell.y) + verdicts.join("; ") + "."
                            : qt(found.error()));
    list_->viewport()->update();
}

const std::array<QImage, 2>& DrawnRulesPanel::pictures_of(std::size_t rule) {
    const auto [entry, is_new] = pictures_.try_emplace(rule);
    if (!is_new) return entry->second;
    const DrawnRules::Page& page = rules_.pages()[rules_.rules()[rule].page];
    const Rect area = page.map->grid.canvas(rules_.rules()[rule].cells);
    const QSize size =
        qt(area).size().boundedTo(qt(area).size().scaled(256, 256, Qt::KeepAspectRatio)).expandedTo({1, 1});
    const auto draw = [&](const std::vector<std::string>& layers) {
        const Scene scene(*page.map, {.show_layers = layers, .backdrops = false, .hidden_layers = true});
        return qt(render_image(scene, {.area = area}, Size{size.width(), size.height()}));
    };
    return entry->second = {draw(page.finding_layers), draw(page.placing_layers)};
}

void DrawnRulesPanel::paint_row(QPainter& painter, std::size_t rule, QRect box) {
    const bool wins = std::ranges::contains(winners_, rule, &DrawnRules::Winner::rule);
    if (wins) painter.fillRect(box, palette().highlight());
    const int side = box.height() - 4;
    QRect place(box.x() + 2, box.y() + 2, side, side);
    painter.setPen(colors::faint);
    painter.drawText(QRect(place.right(), box.y(), 22, box.height()), Qt::AlignCenter, "→");
    for (const QImage& picture : pictures_of(rule)) {
        painter.fillRect(place, colors::paper);
        draw_fitted(painter, picture, place);
        place.translate(side + 20, 0);
    }
    const QRect words = box.adjusted(2 * side + 32, 0, -4, 0);
    painter.setPen(wins ? colors::warning : colors::text);
    painter.drawText(words, Qt::AlignVCenter, fontMetrics().elidedText(name_of(rule), Qt::ElideMiddle, words.width()));
}

}  // namespace tw::editor
