// The questions that the editor asks. Each gives nothing if it is cancelled.
#pragma once

#include <optional>

#include <QWidget>

#include <tilewright/formats/tileset_list.hpp>
#include <tilewright/tools/export.hpp>

#include "maps/open_map.hpp"

namespace tw::editor {

/// Writes the new map, and gives its path.
/// It offers to add one beside `open`, which may be null.
std::optional<QString> ask_new_map(QWidget* parent, OpenMap* open);
/// Shows the project's maps to click a cell on.
std::optional<Link> ask_destination(QWidget* parent, OpenMap& map, const std::optional<Link>& now);
/// A sheet as it is to be cut, or the tileset in a file.
TilesetPtr ask_sheet(QWidget* parent, const File& map);
/// The cells to keep.
std::optional<CellRect> ask_resize(QWidget* parent, CellRect cells);
std::optional<TilesetChange> ask_new_tileset(QWidget* parent, const TilesetList& list);

struct PictureRequest {
    PictureOptions options;
    QString path;
};
std::optional<PictureRequest> ask_picture(QWidget* parent, OpenMap& map);

/// Runs `work` on another thread behind a progress bar with a Cancel button.
void run_with_progress(QWidget* parent, const QString& title, const std::function<void(const Progress&)>& work);

}  // namespace tw::editor
