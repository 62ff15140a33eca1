// What differs between two versions of a file.
//
//     const tw::Difference difference = tw::compare(*old_version, *new_version);
//     for (const auto& change : difference.cells) ...
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/loader.hpp>

namespace tw {

/// A setting that is absent, or has its usual value, is null.
struct SettingChange {
    std::string path;  ///< Names between slashes, such as `layers/ground/opacity`.
    Value before;
    Value after;
};

struct CellChange {
    std::string layer;
    std::string room;    ///< Empty if the map has none.
    Cell cell;           ///< From the top left of the room.
    std::string before;  ///< As the format's users write a tile.
    std::string after;
    LayerId layer_after = 0;  ///< Where it lies in the later map; 0 if its layer is gone.
    Cell cell_after;
};

/// Objects are told apart by their ids, and where those are missing by likeness. Placed tiles count as objects.
struct ObjectChange {
    std::string layer;
    std::string room;
    std::string name;
    Value before;  ///< Null if it was added.
    Value after;   ///< Null if it was removed.
    std::vector<SettingChange> changes;
    std::vector<RectF> places;  ///< Where it was and is, in the map's pixels.
};

struct Difference {
    std::vector<CellChange> cells;  ///< Only what the author wrote, not what is derived from it.
    std::vector<ObjectChange> objects;
    std::vector<SettingChange> settings;

    bool empty() const { return cells.empty() && objects.empty() && settings.empty(); }
};

/// Layers and rooms are matched by name.
Difference compare(const Document& before, const Document& after);
/// Compares what the files themselves hold, so that a copy outside its project does not differ by its missing art.
[[nodiscard]] Result<Difference> compare_files(const File& before, const File& after, const LoadOptions& options = {});

std::string to_json(const Difference& difference);
/// One line for each change.
std::string to_text(const Difference& difference);

/// The later map with the changes marked on top. If it has rooms, its canvas shrinks to those that changed.
Map highlighted(const Map& after, const Difference& difference);

struct DifferencePicture {
    std::optional<std::string> room;
    double scale = 1;
    bool force = false;  ///< See `SaveOptions`.
};

/// Exports that map with the art of whichever file lies in its project. Gives what had to be stood in for.
[[nodiscard]] Result<Findings> draw_difference(const File& before, const File& after, const LoadOptions& options,
                                               const DifferencePicture& picture, const std::string& path);

}  // namespace tw
