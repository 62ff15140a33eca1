// The lists of maps and of problems, and the minimap.
#include "side_panels.hpp"

#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QVBoxLayout>

#include "parts/look.hpp"

namespace tw::editor {

MapsPanel::MapsPanel() : tree_(new QTreeWidget), search_(search_box("maps search", "Find a map or room")) {
    tree_->setObjectName("maps");
    tree_->setHeaderHidden(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setFocusPolicy(Qt::NoFocus);
    tree_->setIndentation(14);
    tree_->setUniformRowHeights(true);
    tree_->setTextElideMode(Qt::ElideMiddle);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(search_);
    column->addWidget(tree_);
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) { filter(text); });
    connect(tree_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (const qsizetype room = room_items_.indexOf(item); room >= 0 && open_map()) {
            session().choose_room(room);
            on_room();
        } else if (const auto map = std::ranges::find(map_items_, item); map != map_items_.end()) {
            // Opening may fill the tree anew, which must wait until the tree has finished with this click.
            QTimer::singleShot(0, this,
                               [this, file = project_->maps[map - map_items_.begin()].file] { on_open(file); });
        }
    });
}

void MapsPanel::list_maps() {
    tree_->clear();
    map_items_.clear();
    room_items_.clear();
    current_ = nullptr;
    std::vector<QTreeWidgetItem*> parents{tree_->invisibleRootItem()};
    const QIcon picture = icon("image", colors::faint);
    for (const Project::Entry& entry : project_->maps) {
        parents.resize(std::min<std::size_t>(entry.depth + 1, parents.size()));
        auto* item = new QTreeWidgetItem(parents.back(), {qt(entry.title)});
        item->setIcon(0, picture);
        item->setToolTip(0, plain_tip(qt(entry.file.display())));
        parents.push_back(item);
        map_items_.push_back(item);
    }
    tree_->expandAll();
    search_->clear();
}

void MapsPanel::list_rooms() {
    qDeleteAll(std::exchange(room_items_, {}));
    const auto entry = std::ranges::find(project_->maps, session().file(), &Project::Entry::file);
    current_ = entry != project_->maps.end() ? map_items_[entry - project_->maps.begin()] : nullptr;
    for (const Room& room : session().map().rooms) room_items_.append(new QTreeWidgetItem({qt(room.name)}));
    (current_ ? current_ : tree_->invisibleRootItem())->insertChildren(0, room_items_);
    if (current_) current_->setExpanded(true);
    search_->setVisible(std::ssize(map_items_) + room_items_.size() > 12);
    filter(search_->text());
}

void MapsPanel::refresh(Changes changes) {
    const bool is_other_project = std::exchange(project_, open_map()->project()) != open_map()->project();
    if (is_other_project) list_maps();
    const auto is_named = [](const QTreeWidgetItem* item, const Room& room) { return item->text(0) == qt(room.name); };
    if (is_other_project || changes.sources ||
        (changes.structure && !std::ranges::equal(room_items_, session().map().rooms, is_named))) {
        list_rooms();
        changes.choice = true;
    }
    const auto room = session().room();
    if (changes.choice) tree_->setCurrentItem(room ? room_items_.value(static_cast<qsizetype>(*room)) : current_);
}

void MapsPanel::filter(const QString& text) {
    for (QTreeWidgetItemIterator item(tree_); *item; ++item) {
        const bool matches = (*item)->text(0).contains(text, Qt::CaseInsensitive);
        (*item)->setHidden(!matches);
        for (QTreeWidgetItem* above = (*item)->parent(); matches && above; above = above->parent())
            above->setHidden(false);
    }
}

ProblemsPanel::ProblemsPanel() : tree_(new QTreeWidget) {
    tree_->setObjectName("problems");
    tree_->setColumnCount(2);
    tree_->setHeaderHidden(true);
    tree_->setRootIsDecorated(false);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setFocusPolicy(Qt::NoFocus);
    tree_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(tree_);
    connect(tree_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        if (!shown_->empty()) on_jump(Finding(shown_->at(tree_->indexOfTopLevelItem(item))));
    });
}

void ProblemsPanel::refresh(Changes /*changes*/) {
    Findings now = open_map()->problems();
    if (const auto& fault = open_map()->fault()) now.insert(now.begin(), *fault);
    if (std::exchange(shown_, now) == now) return;
    tree_->clear();
    const std::array icons{icon(Severity::note), icon(Severity::warning), icon(Severity::error)};
    for (const Finding& finding : now) {
        const Place& place = finding.place;
        QString where = place.room.empty() ? QFileInfo(qt(place.file)).fileName() : qt(place.room);
        if (place.cell)
            where += QString(", cell %1,%2").arg(place.cell->x).arg(place.cell->y);
        else if (place.line > 0)
            where += QString(", line %1").arg(place.line);
        auto* item = new QTreeWidgetItem(tree_, {where + "  ", qt(finding.message)});
        item->setIcon(0, icons.at(static_cast<std::size_t>(finding.severity)));
        item->setForeground(0, colors::faint);
        item->setToolTip(1, plain_tip(qt(finding)));
    }
    if (now.empty()) (new QTreeWidgetItem(tree_, {"No problems found."}))->setFlags({});
}

Minimap::Minimap() {
    setObjectName("minimap");
    setMinimumSize(100, 70);
    setCursor(Qt::PointingHandCursor);
}

void Minimap::refresh(Changes /*changes*/) { update(); }

QTransform Minimap::placement() const {
    const QRectF canvas = qt(session().map().canvas);
    const double scale =
        std::min((width() - 8) / std::max(canvas.width(), 1.0), (height() - 8) / std::max(canvas.height(), 1.0));
    return QTransform()
        .translate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-canvas.center().x(), -canvas.center().y());
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::desk);
    if (!open_map() || open_map()->overview().isNull()) return;
    const QImage& overview = open_map()->overview();
    const QRect place = placement().mapRect(qt(session().map().canvas));
    if (const QSize pixels = place.size() * devicePixelRatio();
        std::exchange(scaled_from_, overview.cacheKey()) != overview.cacheKey() || scaled_.size() != pixels)
        scaled_ = overview.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    painter.fillRect(place, colors::paper);
    painter.drawImage(place, scaled_);
    painter.setPen(colors::accent);
    painter.drawRect(placement().mapRect(QRectF(qt(open_map()->camera().area()))).adjusted(-1, -1, 1, 1) &
                     QRectF(rect()).adjusted(0, 0, -1, -1));
}

void Minimap::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (!open_map()) return;
    const QPointF point = placement().inverted().map(event->position());
    on_look({point.x(), point.y()});
}

}  // namespace tw::editor
