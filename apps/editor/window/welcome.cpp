#include "welcome.hpp"

#include <QAction>
#include <QDirIterator>
#include <QLabel>
#include <QStandardPaths>
#include <QToolButton>
#include <QVBoxLayout>

#include <tilewright/formats/blank.hpp>
#include <tilewright/render/renderer.hpp>

#include "parts/look.hpp"

namespace tw::editor {

namespace {

constexpr QSize thumbnail_size(224, 126);

/// The middle of the first room, or of the map. Null if the folder holds no map.
QPixmap thumbnail_of(const QString& folder) {
    Loader loader;
    const auto root = File::open(folder.toStdString());
    const Project project = root ? loader.open_project(*root) : Project{.root = File::in_memory({})};
    const auto document = project.maps.empty() ? DocumentPtr() : loader.open(project.maps.front().file);
    if (!document || !*document) return {};
    const Map& map = (*document)->map();
    const Rect whole = map.rooms.empty() ? map.canvas : map.rooms.front().area;
    const QSize part = thumbnail_size.scaled(std::min(whole.width, 640), whole.height, Qt::KeepAspectRatio);
    const Rect area{whole.x + (whole.width - part.width()) / 2, whole.y + (whole.height - part.height()) / 2,
                    part.width(), part.height()};
    return QPixmap::fromImage(qt(render_image(Scene(map), {.area = area, .is_camera = true},
                                              Size{thumbnail_size.width(), thumbnail_size.height()})));
}

/// The author works on a copy of their own, which is kept from one run to the next.
QString working_copy_of(const QDir& example) {
    const QDir copy(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/examples/" +
                    example.dirName());
    for (QDirIterator files(example.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString target = copy.filePath(example.relativeFilePath(files.next()));
        QFileInfo(target).dir().mkpath(".");
        if (QFile::copy(files.filePath(), target))
            QFile::setPermissions(target, QFile::permissions(target) | QFile::WriteOwner);
    }
    return copy.path();
}

QLabel* heading(const QString& text, double scale, QPalette::ColorRole role = QPalette::WindowText) {
    auto* label = new QLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    label->setForegroundRole(role);
    return label;
}

}  // namespace

Welcome::Welcome(const QList<QAction*>& actions) : recent_title_(heading("Recent", 1.25)), recent_(new QListWidget) {
    auto* column = new QVBoxLayout;
    column->setSpacing(10);
    column->addStretch(1);
    column->addWidget(heading("Tilewright", 2.6));
    column->addWidget(heading("Make a map, open one, or drop one here.", 1));
    QStringList kinds;
    for (const MapFamily& family : map_families(File::in_memory({}))) kinds.append(qt(family.name));
    column->addWidget(heading(kinds.join("  ·  "), 1, QPalette::PlaceholderText));
    auto* buttons = new QHBoxLayout;
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->icon(), action->iconText() + "…");
        button->setMinimumHeight(34);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
    }
    column->addLayout(buttons);

    auto* examples = new QHBoxLayout;
    for (const QFileInfo& folder : examples_folder().entryInfoList({"cave", "village"}, QDir::Dirs)) {
        const QPixmap thumbnail = thumbnail_of(folder.filePath());
        if (thumbnail.isNull()) continue;
        auto* button = new QToolButton;
        button->setObjectName(folder.fileName());
        button->setText("The " + folder.fileName());
        button->setIcon(thumbnail);
        button->setIconSize(thumbnail_size);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, folder] { on_open({working_copy_of(folder.filePath())}); });
        examples->addWidget(button);
    }
    if (examples->count() > 0) {
        column->addSpacing(10);
        column->addWidget(heading("Examples", 1.25));
    }
    examples->addStretch();
    column->addLayout(examples);

    recent_->setObjectName("recent");
    recent_->setFrameShape(QFrame::NoFrame);
    recent_->setTextElideMode(Qt::ElideMiddle);
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    recent_->setSpacing(2);

    connect(recent_, &QListWidget::itemClicked, this,
            [this](QListWidgetItem* item) { on_open(Origin::from_variant(item->data(Qt::UserRole))); });
    column->addWidget(recent_title_);
    column->addWidget(recent_);
    column->addStretch(2);

    auto* row = new QHBoxLayout(this);
    row->addStretch(1);
    row->addLayout(column);
    row->addStretch(1);
}

void Welcome::showEvent(QShowEvent* /*event*/) {
    recent_->clear();
    for (const Origin& origin : recent_origins()) {
        const QFileInfo file(origin.path);
        auto* item = new QListWidgetItem(file.fileName() + "   —   " + QDir::toNativeSeparators(file.path()), recent_);
        item->setData(Qt::UserRole, origin.to_variant());
    }
    recent_title_->setVisible(recent_->count() > 0);
    recent_->setVisible(recent_->count() > 0);
    recent_->setMaximumHeight(std::min(recent_->count(), 7) * (recent_->sizeHintForRow(0) + 4) + 4);
}

}  // namespace tw::editor
