// An opened file: its map, and its source, so that it can be saved with nothing lost.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/digest.hpp>
#include <tilewright/core/file.hpp>
#include <tilewright/world/revision.hpp>
#include <tilewright/world/source.hpp>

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

/// How a file moves players and vehicles, beyond what the links of its objects say.
struct Traffic {
    struct Transfer {
        std::string source;  ///< For people, such as `common event 3 "Warp"`.
        Link link;
    };
    std::vector<Transfer> transfers;        ///< Those that can happen on any map.
    std::vector<std::string> vehicle_maps;  ///< The maps that it puts a vehicle on, named as in a Link.
};

/// How a map's own rules are run: LDtk's auto-layers, or Tiled's automapping.
struct RuleRun {
    std::optional<File> rules;  ///< By default those of its project.
    std::uint64_t seed = 0;     ///< For rules that choose at random.
    std::optional<CellRect> region;
    /// Set while painting: only the rules that are meant for that, and that read this layer.
    std::optional<LayerId> painted;
};

class Edit;
class Loader;

/// A format gives its records, a schema for them, a binding of the map to them, and a writer.
class Document : public Source {
public:
    ~Document() override;

    const File& file() const { return file_; }
    /// False for a file that only serves maps, such as a rule file or a list of tilesets. Its `map()` then holds
    /// tilesets at most.
    bool has_map() const { return has_map_; }
    Map& map();
    const Map& map() const { return map_; }
    Map take_map() && { return std::move(map_); }
    /// What was wrong but did not stop the reading. An error here means that the map is not whole.
    const Findings& findings() const { return latest().findings_; }
    /// The other files that it was read from, such as rules and tilesets. Sheets name their own files.
    const std::vector<File>& dependencies() const { return latest().dependencies_; }
    /// What its own file held when it was opened, and each file when it was last saved, by `File::identity`. `save`
    /// keeps it, to notice another writer.
    std::map<std::string, Digest>& on_disk() const { return on_disk_; }

    /// For people, such as "Celeste map".
    virtual std::string kind() const = 0;
    /// What `info` says beyond what any map has. An entry replaces a general one of the same name.
    Properties facts() const { return latest().own_facts(); }
    /// Faults of the format's own kind that `findings` does not already hold.
    Findings check() const { return latest().own_check(); }
    /// Empty if the commands that would say so cannot be read.
    Traffic traffic() const;

    /// Writes the records as they are now into the source that was read: the document's own file first, then any other
    /// that has changed. What was not edited keeps its bytes. A change that the format cannot hold is refused.
    [[nodiscard]] Result<std::vector<EncodedFile>> encode() const;
    /// The same for other records that stem from this document's, such as a merge's.
    [[nodiscard]] Result<std::vector<EncodedFile>> encode_records(const Draft& draft) const;
    /// The document that the map was last derived through, whose own state fits it.
    const Document& latest() const { return latest_ ? *latest_ : *this; }
    /// Whether some of its records lie in files of its own that were not found, so that a copy must be read in place.
    virtual bool lacks_parts() const { return false; }
    /// Gives false if the map has no rules to run.
    [[nodiscard]] Result<bool> run_rules(Edit& edit, const RuleRun& run) const;
    Value parse_tree(std::string_view text) const override;
    /// The bytes of one of those files, with each path by which it names another file passed through `change`.
    [[nodiscard]] virtual Result<std::string> with_paths_changed(const EncodedFile& encoded,
                                                                 const PathChange& /*change*/) const {
        return encoded.bytes;
    }
    /// For a document whose copy needs its own copies of other files: all of them as they would lie with the first at
    /// `place`. Empty if following its paths is enough.
    [[nodiscard]] virtual Result<std::vector<EncodedFile>> encode_copy(const File& /*place*/) const { return {}; }

protected:
    explicit Document(File file, bool has_map = true);

    virtual Properties own_facts() const { return {}; }
    virtual Findings own_check() const { return {}; }
    /// These two may throw a Refusal.
    virtual Traffic own_traffic() const { return {}; }
    virtual bool run_own_rules(Edit& /*edit*/, const RuleRun& /*run*/) const { return false; }
    /// All that the file holds and that is not derived, from the source as it was read and never from `map()`.
    virtual Record read_records() const = 0;
    /// Writes the revision of those records into the source as it was read: the own file first, then any others that
    /// belong to this document alone. It refuses, by throwing, what it cannot write. It does not look at `map()`.
    virtual std::vector<EncodedFile> write(const Revision& revision) const = 0;
    Binding bind(const Draft& draft, const Map& map) const override;
    /// A change in another file shows only if that is among the `dependencies`.
    bool shows(const Change& change) const override;
    /// What opened this document.
    Loader& loader() const { return *loader_; }

    void report(Finding finding) { findings_.push_back(std::move(finding)); }
    void depend_on(File file) { dependencies_.push_back(std::move(file)); }

private:
    friend class Loader;

    void finish_opening(const Loader& loader);
    Draft start_draft() const final;
    /// By writing the records and reading the result, so the map is always what the saved file would give.
    Map derive(const Draft& draft) final;
    const Source& deriver() const final { return latest(); }

    File file_;
    bool has_map_;
    Map map_;
    Findings findings_;
    std::vector<File> dependencies_;
    mutable std::map<std::string, Digest> on_disk_;
    std::unique_ptr<Loader> loader_;
    std::unique_ptr<Document> latest_;
};

}  // namespace tw
