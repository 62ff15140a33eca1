#include "origin.hpp"

#include <ranges>

#include <QCoreApplication>
#include <QFileInfo>
#include <QSettings>

#include "parts/look.hpp"

namespace tw::editor {

Origin Origin::with_path(const QString& other) const { return {other, assets, rules, tile_folders}; }

QStringList Origin::all_assets() const {
    QStringList all = assets;
    for (const QString& folder : QSettings().value("game_folders").toStringList())
        if (QFileInfo::exists(folder)) all.append(folder);
    return all;
}

Result<LoadOptions> Origin::load_options() const {
    return attempt([&] {
        const auto open = [](const QString& name) { return require(File::open(name.toStdString())); };
        LoadOptions options;
        std::ranges::transform(all_assets(), std::back_inserter(options.assets), open);
        std::ranges::transform(tile_folders, std::back_inserter(options.tile_folders), open);
        if (!rules.isEmpty()) options.rules = open(rules);
        return options;
    });
}

QVariant Origin::to_variant() const {
    return QVariantMap{{"path", path}, {"assets", assets}, {"rules", rules}, {"tiles", tile_folders}};
}

Origin Origin::from_variant(const QVariant& variant) {
    const QVariantMap fields = variant.toMap();
    return {fields["path"].toString(), fields["assets"].toStringList(), fields["rules"].toString(),
            fields["tiles"].toStringList()};
}

std::vector<Origin> recent_origins() {
    return QSettings().value("recent").toList() | std::views::transform(Origin::from_variant) |
           std::ranges::to<std::vector>();
}

void remember_origin(const Origin& origin) {
    QVariantList recent{origin.to_variant()};
    for (const Origin& earlier : recent_origins())
        if (earlier.path != origin.path && recent.size() < 10) recent.append(earlier.to_variant());
    QSettings().setValue("recent", recent);
}

void remember_game_folder(const QString& folder) {
    QStringList folders = QSettings().value("game_folders").toStringList();
    folders.prepend(folder);
    folders.removeDuplicates();
    QSettings().setValue("game_folders", folders);
}

QDir examples_folder() {
    for (const char* way : {"/../share/tilewright/examples", "/examples"})
        if (QDir installed(QCoreApplication::applicationDirPath() + way); installed.exists()) return installed;
    return {TILEWRIGHT_EXAMPLES_DIR};
}

QString path_of(const File& file) {
    return QFileInfo(qt(file.disk_path().value_or(file.display()))).absoluteFilePath();
}

}  // namespace tw::editor
