// How a map was asked for, and what the editor remembers between runs.
#pragma once

#include <vector>

#include <QDir>
#include <QStringList>
#include <QVariant>

#include <tilewright/formats/loader.hpp>

namespace tw::editor {

/// A map or a project, with the options of the command line. All paths are absolute.
struct Origin {
    QString path;
    QStringList assets;
    QString rules;
    QStringList tile_folders;

    Origin with_path(const QString& other) const;
    /// With the remembered game folders after `assets`.
    QStringList all_assets() const;
    [[nodiscard]] Result<LoadOptions> load_options() const;

    QVariant to_variant() const;
    static Origin from_variant(const QVariant& variant);
};

/// The newest first.
std::vector<Origin> recent_origins();
void remember_origin(const Origin& origin);
void remember_game_folder(const QString& folder);

/// A path that `File::open` leads back to the file by, also inside a zip.
QString path_of(const File& file);

/// Those that come with the editor.
QDir examples_folder();

}  // namespace tw::editor
