// An opened file: its map, and its source, so that it can be saved with nothing lost.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/digest.hpp>
#include <tilewright/core/file.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

/// The new content of one of a document's files.
struct EncodedFile {
    enum class Fate { changed, created, removed };

    File file;  ///< `File::child` gives the place of one that is created.
    std::string bytes;
    /// What the file held when it was read. The document's own file needs none.
    std::optional<Digest> made_from = {};
    Fate fate = Fate::changed;
};

/// From a path as a file has it to the one that its copy must have.
using PathChange = std::function<std::string(std::string_view)>;

/// The changes, other than to cells, that a format can save.
struct Abilities {
    bool save = false;
    bool resize = false;
    bool arrange_layers = false;  ///< Add, remove, reorder and rename.
    bool layer_settings = false;  ///< Visibility, lock and opacity.
    bool flips = false;
    bool tile_traits = false;
};

/// How a file moves players and vehicles, beyond what the links of its objects say.
struct Traffic {
    struct Transfer {
        std::string source;  ///< For people, such as `common event 3 "Warp"`.
        Link link;
    };
    std::vector<Transfer> transfers;        ///< Those that can happen on any map.
    std::vector<std::string> vehicle_maps;  ///< The maps that it puts a vehicle on, named as in a Link.
};

class Document {
public:
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document() = default;

    const File& file() const { return file_; }
    /// False for a file that only serves maps, such as a rule file or a list of tilesets. Its `map()` then holds
    /// tilesets at most.
    bool has_map() const { return has_map_; }
    Map& map() { return map_; }
    const Map& map() const { return map_; }
    /// What was wrong but did not stop the reading. An error here means that the map is not whole.
    const Findings& findings() const { return findings_; }
    /// The other files that it was read from, such as rules and tilesets. Sheets name their own files.
    const std::vector<File>& dependencies() const { return dependencies_; }
    /// What its own file held when it was opened, and each file when it was last saved, by `File::identity`. `save`
    /// keeps it, to notice another writer.
    std::map<std::string, Digest>& on_disk() const { return on_disk_; }

    /// For people, such as "Celeste map".
    virtual std::string kind() const = 0;
    /// What `info` says beyond what any map has. An entry replaces a general one of the same name.
    virtual Properties facts() const { return {}; }
    /// What the file holds beyond its map's cells, objects and settings, in a stable order, for `dump` and `diff`.
    virtual Value contents() const { return {}; }
    /// Faults of the format's own kind that `findings` does not already hold.
    virtual Findings check() const { return {}; }
    /// May throw a Refusal.
    virtual Traffic traffic() const { return {}; }

    virtual Abilities abilities() const { return {}; }
    /// Writes `map()` as it is now into the source that was read: the document's own file first, then any other that
    /// has changed. What was not edited keeps its bytes. A change that the format cannot hold is refused.
    [[nodiscard]] virtual Result<std::vector<EncodedFile>> encode() const;
    /// The bytes of one of those files, with each path by which it names another file passed through `change`.
    [[nodiscard]] virtual Result<std::string> with_paths_changed(const EncodedFile& encoded,
                                                                 const PathChange& /*change*/) const {
        return encoded.bytes;
    }

protected:
    explicit Document(File file, bool has_map = true) : file_(std::move(file)), has_map_(has_map) {}
    void report(Finding finding) { findings_.push_back(std::move(finding)); }
    void depend_on(File file) { dependencies_.push_back(std::move(file)); }

private:
    File file_;
    bool has_map_;
    Map map_;
    Findings findings_;
    std::vector<File> dependencies_;
    mutable std::map<std::string, Digest> on_disk_;
};

}  // namespace tw
