// What differs between two versions of a file: the Delta between their records, put for people.
//
//     const tw::Difference difference = tw::compare(*old_version, *new_version);
//     for (const auto& change : difference.cells) ...
#pragma once

#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/core/output_file.hpp>
#include <tilewright/formats/loader.hpp>

namespace tw {

/// What is absent is null.
struct SettingChange {
    std::string path;  ///< Such as `layer ground: opacity`.
    Value before;
    Value after;
};

struct CellChange {
    std::string layer;
    std::string room;    ///< Empty if the map has none.
    Cell cell;           ///< From the top left of the room.
    std::string before;  ///< As the format's users write a tile.
    std::string after;
    LayerId layer_after = 0;  ///< Where it lies in the later map; 0 if it is not shown.
    Cell cell_after;
};

/// Layer by layer, in reading order. They are spelled out one at a time, since there may be many millions.
class CellChanges {
public:
    struct Plane;

    class Iterator {
    public:
        using value_type = CellChange;
        using difference_type = std::ptrdiff_t;

        const CellChange& operator*() const;
        const CellChange* operator->() const { return &**this; }
        Iterator& operator++();
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const;

    private:
        friend class CellChanges;
        struct Cursor;
        std::shared_ptr<Cursor> cursor_;
    };

    void add(Plane plane);
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Iterator begin() const;
    static std::default_sentinel_t end() { return {}; }

private:
    std::vector<std::shared_ptr<const Plane>> planes_;
    std::size_t size_ = 0;
};

/// Objects are told apart by their ids, and where those are missing by likeness. Decals count as objects.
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
    CellChanges cells;  ///< Only what the author wrote, not what is derived from it.
    std::vector<ObjectChange> objects;
    std::vector<SettingChange> settings;

    bool empty() const { return cells.empty() && objects.empty() && settings.empty(); }
};

/// Files of different formats are compared by their maps' layers and objects.
Difference compare(const Document& before, const Document& after);
/// Compares what the files themselves hold, so that a copy outside its project does not differ by its missing art.
[[nodiscard]] Result<Difference> compare_files(const File& before, const File& after, const LoadOptions& options = {});

[[nodiscard]] Result<> write_json(const Difference& difference, const ByteSink& sink);
/// One line for each change.
[[nodiscard]] Result<> write_text(const Difference& difference, const ByteSink& sink);
std::string to_json(const Difference& difference);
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
