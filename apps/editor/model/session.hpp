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

namespace tw::editor {

/// What has happened since the window last caught up.
struct Changes {
    bool steps = false;      ///< An edit was kept, undone or redone, or the map was saved.
    bool structure = false;  ///< Layers, tilesets or size.
    bool sources = false;    ///< The document was read again.
    bool choice = false;     ///< The current layer, room, tool or brush.

    static constexpr Changes all() { return {true, true, true, true}; }
};

/// All that it takes to bring unsaved work back.
struct UnsavedWork {
    std::string bytes;
    std::vector<std::pair<Tile, Traits>> traits;  ///< These may belong to another file than the map's.
};

class Session {
public:
    [[nodiscard]] static Result<std::unique_ptr<Session>> open(const File& file, LoadOptions options);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() = default;

    const File& file() const { return document_->file(); }
    const Document& document() const { return *document_; }
    const Map& map() const { return document_->map(); }
    const LoadOptions& options() const { return options_; }
    const History& history() const { return *history_; }
    Abilities abilities() const { return document_->abilities(); }

    /// One whole step.
    [[nodiscard]] Result<> edit(std::string name, const std::function<Result<>(Edit&)>& work);
    /// The step in the making, which is begun if need be: a stroke, or a preview that is never kept. Whatever saves,
    /// reloads or undoes drops it first.
    Edit& draft(std::string name);
    bool has_draft() const { return draft_.has_value(); }
    void keep_draft();
    void drop_draft() { draft_.reset(); }
    void undo();
    void redo();

    bool is_modified() const { return history_->revision() != saved_revision_; }
    /// Whether another program has changed or removed the map's own file since it was last read or written here.
    bool changed_on_disk() const;
    [[nodiscard]] Result<WrittenFiles> save(const SaveOptions& options = {});
    [[nodiscard]] Result<UnsavedWork> unsaved_work();
    [[nodiscard]] Result<> restore(const UnsavedWork& work);
    /// Gives up all edits for what is on the disk now.
    [[nodiscard]] Result<> revert();
    /// Reads rules and art again, and keeps edits and undo. If something that worked is now broken, nothing changes.
    [[nodiscard]] Result<> reload(std::optional<LoadOptions> options = {});
    /// The files other than the map's own that the picture depends on.
    std::vector<File> sources() const;

    /// May be null, or a layer that has no cells.
    const Layer* layer() const { return map().layer(layer_); }
    void choose_layer(LayerId id);
    std::optional<std::size_t> room() const { return room_; }
    void choose_room(std::size_t room);
    /// Those that the author works with in the current room, back to front.
    std::vector<const Layer*> listed_layers() const;
    /// The layer's own, or what is set for this session where the format cannot hold them.
    LayerSettings settings_of(const Layer& layer) const;
    [[nodiscard]] Result<> set_settings(const Layer& layer, const LayerSettings& settings);
    /// Why the current layer cannot be painted; empty if it can.
    std::string obstacle() const;

    SceneOptions scene_options() const;
    /// Lasts until the next call or the next change.
    const Scene& scene();
    Damage take_damage();
    Changes take_changes();
    void note(bool Changes::* change);
    /// Called after every change that `take_changes` will report.
    std::function<void()> on_change;

private:
    Session() = default;
    Result<> start_from(const File& file, std::string bytes);
    void adopt_derived_tiles();
    void collect_damage();
    void after_step();
    void ensure_layer();

    LoadOptions options_;
    std::string first_bytes_;  ///< The map as it was before the history's first step.
    std::string disk_bytes_;
    std::vector<TilesetSlot> saved_tilesets_;
    DocumentPtr document_;
    std::unique_ptr<History> history_;
    std::optional<Edit> draft_;
    std::optional<std::uint64_t> saved_revision_;
    std::optional<Scene> scene_;

    LayerId layer_ = 0;
    std::optional<std::size_t> room_;
    std::set<std::string> hidden_;
    std::set<std::string> locked_;
    Damage damage_;
    Changes changes_;
};

}  // namespace tw::editor
