// One open map: its document, its undo history, and what the author is looking at.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tilewright/formats/loader.hpp>
#include <tilewright/formats/save.hpp>
#include <tilewright/render/scene.hpp>
#include <tilewright/world/history.hpp>

#include "things.hpp"
#include "unsaved_work.hpp"

namespace tw::editor {

/// What has happened since the window last caught up.
struct Changes {
    bool steps = false;      ///< An edit was kept, undone or redone, or the map was saved.
    bool structure = false;  ///< Anything but cells.
    bool sources = false;    ///< The document was read again.
    bool choice = false;     ///< The current layer, room, records, tool or brush.

    static constexpr Changes all() { return {true, true, true, true}; }
};

/// The changes, other than to cells and objects, that the map's schema takes.
struct Abilities {
    bool save = false;
    bool resize = false;
    bool arrange_layers = false;  ///< Add, remove, reorder and rename.
    bool layer_settings = false;  ///< Visibility, lock and opacity.
    bool flips = false;
};

class Session {
public:
    /// With `bytes`, they are unsaved work in place of a file that cannot be read as a map.
    [[nodiscard]] static Result<std::unique_ptr<Session>> open(const File& file, LoadOptions options,
                                                               std::optional<std::string> bytes = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() = default;

    const File& file() const { return file_; }
    const Document& document() const { return *document_; }
    const Map& map() const { return document_->map(); }
    const Draft& records() const { return document_->records(); }
    const LoadOptions& options() const { return options_; }
    const History& history() const { return *history_; }
    const Abilities& abilities() const { return abilities_; }

    /// One whole step. Those in a row that have the same `gesture` become one.
    [[nodiscard]] Result<> edit(std::string name, const std::function<Result<>(Edit&)>& work,
                                std::string_view gesture = {});
    /// The same for changes to records, which show only once they are all made. `work` refuses by throwing.
    [[nodiscard]] Result<> revise(std::string name, const std::function<void(Edit&, Draft&)>& work,
                                  std::string_view gesture = {});
    /// The step in the making, which is begun if need be: a stroke, or a preview that is never kept. Whatever saves,
    /// reloads or undoes drops it first.
    Edit& draft(std::string name);
    bool has_draft() const { return draft_.has_value(); }
    void keep_draft(std::string_view gesture = {});
    void drop_draft() { draft_.reset(); }
    void undo();
    void redo();

    bool is_modified() const { return history_->revision() != saved_revision_; }
    /// Whether another program has changed or removed the map's own file, or one that was saved with it, since then.
    bool changed_on_disk() const;
    [[nodiscard]] Result<WrittenFiles> save(const SaveOptions& options = {});
    [[nodiscard]] Result<UnsavedWork> unsaved_work();
    /// One step that makes the map say what the work does.
    [[nodiscard]] Result<> restore(const UnsavedWork& work, std::string step_name);
    /// Gives up all edits for what is on the disk now.
    [[nodiscard]] Result<> revert();
    /// Reads rules and art again, and keeps edits and undo. If something that worked is now broken, nothing changes.
    [[nodiscard]] Result<> reload(std::optional<LoadOptions> options = {});
    /// The files other than the map's own that the picture depends on.
    std::vector<File> sources() const;

    /// May be null, or a layer that has no cells.
    const Layer* layer() const { return map().layer(layer_); }
    void choose_layer(LayerId id);
    /// Goes back to the last layer of cells that was chosen, unless the current one is such.
    void return_to_cells();
    std::optional<std::size_t> room() const { return room_; }
    void choose_room(std::size_t room);
    /// The records that commands act on and whose properties are shown.
    const std::vector<Address>& chosen() const { return chosen_; }
    void choose(std::vector<Address> records);
    /// Those that the author works with in the current room, back to front.
    std::vector<const Layer*> listed_layers() const;
    /// The layer's own, or what is set for this session where the format cannot hold them.
    LayerSettings settings_of(const Layer& layer) const;
    [[nodiscard]] Result<> set_settings(const Layer& layer, const LayerSettings& settings);
    /// Why the layer, or else the current one, cannot be painted; empty if it can.
    std::string obstacle(const Layer* target = nullptr) const;
    /// The layer, or a group around it, that is hidden or locked; null if there is none.
    const Layer* barring(const Layer& layer) const;

    SceneOptions scene_options() const;
    /// Lasts until the next call or the next change.
    const Scene& scene();
    /// Likewise.
    const Things& things();
    /// Those that show the chosen records. Likewise.
    const std::vector<const Thing*>& chosen_things();
    /// What the last steps could not follow.
    Findings take_notes();
    Damage take_damage();
    Changes take_changes();
    void note(bool Changes::* change);
    /// Called after every change that `take_changes` will report.
    std::function<void()> on_change;

private:
    Session(File file, LoadOptions options) : file_(std::move(file)), options_(std::move(options)) {}
    void start_from(std::string bytes);
    void forget_picture();
    void remember_on_disk(const File& file);
    void adopt_derived_tiles();
    void collect_damage();
    void after_step();
    void ensure_layer();

    File file_;
    LoadOptions options_;
    std::string first_bytes_;    ///< The map as it was before the history's first step.
    File::Overlay first_parts_;  ///< Likewise the other files of the document's own that have been saved since.
    std::vector<std::pair<File, std::optional<Digest>>> on_disk_;  ///< As last read or written here.
    Abilities abilities_;
    DocumentPtr document_;
    std::unique_ptr<History> history_;
    std::optional<Edit> draft_;
    std::optional<std::uint64_t> saved_revision_;
    std::optional<Scene> scene_;
    std::optional<Things> things_;
    std::optional<std::vector<const Thing*>> chosen_things_;

    LayerId layer_ = 0;
    std::string layer_name_;
    std::string cell_layer_name_;
    std::optional<std::size_t> room_;
    std::vector<Address> chosen_;
    Findings notes_;
    std::set<std::string> hidden_;
    std::set<std::string> locked_;
    Damage damage_;
    Changes changes_;
};

}  // namespace tw::editor
