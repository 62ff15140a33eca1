#include "session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>
#include <tilewright/world/sheet_problems.hpp>

namespace tw::editor {

namespace {

DocumentPtr read_map(const LoadOptions& options, const File& file, std::string bytes) {
    DocumentPtr document = require(Loader(options).open(file, std::move(bytes)));
    require(expect_map(*document, "Open a map that uses it, or the folder of its project."));
    return document;
}

/// Refuses with the first thing that is wrong in `fresh` and was not in `old`.
void refuse_new_faults(const Document& old, const Document& fresh) {
    for (const Finding& finding : fresh.findings()) {
        const auto same = [&](const Finding& known) { return known.message == finding.message; };
        if (finding.severity == Severity::error && std::ranges::none_of(old.findings(), same)) throw Refusal(finding);
    }
    std::set<std::string> lost;
    std::set<std::string> stood_in;
    for (const SheetPtr& sheet : sheets_of(old.map())) {
        if (sheet->is_stand_in()) stood_in.insert(sheet->name());
        if (sheet->file() && !sheet->problem()) lost.insert(sheet->file()->identity());
    }
    const std::vector<SheetPtr> sheets = sheets_of(fresh.map());
    for (const SheetPtr& sheet : sheets)
        if (sheet->file() && lost.erase(sheet->file()->identity()) > 0 && sheet->problem())
            throw Refusal(*sheet->problem());
    for (const SheetPtr& sheet : sheets)
        if (!lost.empty() && sheet->is_stand_in() && !stood_in.contains(sheet->name()))
            throw Refusal(sheet_problems({sheet}).front());
}

std::vector<LayerId> layer_ids(const Map& map) {
    std::vector<LayerId> ids;
    ids.reserve(map.layers.size());
    for (const Layer& layer : map.layers) ids.push_back(layer.id);
    return ids;
}

}  // namespace

Result<std::unique_ptr<Session>> Session::open(const File& file, LoadOptions options) {
    return attempt([&] {
        std::unique_ptr<Session> session(new Session);
        session->options_ = std::move(options);
        session->disk_bytes_ = require(file.read());
        require(session->start_from(file, session->disk_bytes_));
        return session;
    });
}

Result<> Session::start_from(const File& file, std::string bytes) {
    return attempt([&] {
        DocumentPtr fresh = read_map(options_, file, bytes);
        drop_draft();
        scene_.reset();
        history_ = std::make_unique<History>(fresh->map());
        document_ = std::move(fresh);
        saved_revision_ = bytes == disk_bytes_ ? std::optional<std::uint64_t>(0) : std::nullopt;
        first_bytes_ = std::move(bytes);
        saved_tilesets_ = map().tilesets;

        hidden_.clear();
        if (!abilities().layer_settings) {
            for (const Layer& layer : map().layers) hidden_.insert(layer.name);
            for (const Layer& layer : map().layers)
                if (layer.visible) hidden_.erase(layer.name);
        }
        if (room_.value_or(map().rooms.size()) >= map().rooms.size())
            room_ = map().rooms.empty() ? std::nullopt : std::optional<std::size_t>(0);
        damage_.everything = true;
        changes_ = Changes::all();
        after_step();
    });
}

Result<> Session::edit(std::string name, const std::function<Result<>(Edit&)>& work) {
    drop_draft();
    Result<> done = work(draft(std::move(name)));
    if (done) keep_draft();
    drop_draft();
    return done;
}

Edit& Session::draft(std::string name) { return draft_ ? *draft_ : draft_.emplace(history_->begin(std::move(name))); }

void Session::keep_draft() {
    if (!draft_) return;
    draft_->commit();
    drop_draft();
    after_step();
}

void Session::undo() {
    drop_draft();
    if (history_->undo()) after_step();
}

void Session::redo() {
    drop_draft();
    if (history_->redo()) after_step();
}

void Session::after_step() {
    collect_damage();
    ensure_layer();
    note(&Changes::steps);
}

bool Session::changed_on_disk() const { return file().read() != disk_bytes_; }

Result<WrittenFiles> Session::save(const SaveOptions& options) {
    drop_draft();
    return attempt([&] {
        // The document may have been opened from other bytes: recovered ones, or those of before a save.
        document_->on_disk()[file().identity()] = digest_of(disk_bytes_);
        WrittenFiles files = require(tw::save(*document_, options));
        disk_bytes_ = require(file().read());
        saved_revision_ = history_->revision();
        saved_tilesets_ = map().tilesets;
        adopt_derived_tiles();
        after_step();
        return files;
    });
}

/// A game may pick variants in an order that no local edit can foresee. Once saved, the canvas shows the game's own.
void Session::adopt_derived_tiles() {
    const auto is_derived = [](const Layer& layer) {
        return layer.cells() && layer.cells()->authored == Authored::values;
    };
    if (std::ranges::none_of(map().layers, is_derived)) return;
    const Result<DocumentPtr> saved = Loader(options_).open(file(), disk_bytes_);
    if (!saved || layer_ids((*saved)->map()) != layer_ids(map()) || (*saved)->map().id_count() != map().id_count())
        return;
    for (Layer& layer : document_->map().layers)
        if (layer.cells() && layer.cells()->authored != Authored::tiles)
            layer.cells()->tiles = (*saved)->map().layer(layer.id)->cells()->tiles;
    damage_.everything = true;
}

Result<UnsavedWork> Session::unsaved_work() {
    drop_draft();
    if (!abilities().save) return UnsavedWork{disk_bytes_};
    return document_->encode().transform([&](std::vector<EncodedFile> files) {
        UnsavedWork work{std::move(files.front().bytes)};
        for (std::size_t i = 0; files.size() > 1 && i < std::min(saved_tilesets_.size(), map().tilesets.size()); ++i) {
            const auto& [first_id, tileset] = map().tilesets[i];
            for (std::uint32_t number = 0; number < tileset->traits.size(); ++number)
                if (tileset->traits[number] != saved_tilesets_[i].tileset->traits_of(number))
                    work.traits.emplace_back(Tile{first_id + number}, tileset->traits[number]);
        }
        return work;
    });
}

Result<> Session::restore(const UnsavedWork& work) {
    return start_from(File(file()), work.bytes).and_then([&] {
        return edit("Restore flags", [&](Edit& edit) {
            return attempt([&] {
                for (const auto& [tile, traits] : work.traits) require(edit.set_traits({&tile, 1}, traits));
            });
        });
    });
}

Result<> Session::revert() {
    return file().read().and_then([&](std::string bytes) {
        std::swap(disk_bytes_, bytes);
        Result<> started = start_from(File(file()), disk_bytes_);
        if (!started) disk_bytes_ = std::move(bytes);
        return started;
    });
}

Result<> Session::reload(std::optional<LoadOptions> options) {
    return attempt([&] {
        DocumentPtr fresh = read_map(options.value_or(options_), file(), first_bytes_);
        refuse_new_faults(*document_, *fresh);
        if (options) options_ = std::move(*options);
        drop_draft();
        scene_.reset();
        saved_tilesets_ = fresh->map().tilesets;
        const Layer* twin = fresh->map().layer(layer_);
        if (layer() && twin && twin->name != layer()->name)
            layer_ = fresh->map().find_layer(layer()->name, room_).value_or(layer_);
        history_->move_to(fresh->map());
        document_ = std::move(fresh);
        if (!is_modified() && history_->can_undo()) adopt_derived_tiles();
        changes_ = Changes::all();
        after_step();
    });
}

std::vector<File> Session::sources() const {
    std::vector<File> files = sources_of(*document_);
    std::erase(files, file());
    return files;
}

void Session::choose_layer(LayerId id) {
    if (std::exchange(layer_, id) != id) note(&Changes::choice);
}

void Session::choose_room(std::size_t room) {
    if (std::exchange(room_, room) == room) return;
    if (layer() && !belongs_to(*layer(), room)) layer_ = map().find_layer(layer()->name, room).value_or(0);
    ensure_layer();
    note(&Changes::choice);
}

void Session::ensure_layer() {
    if (layer()) return;
    // Ground is the first of a stack of tile layers, and solid terrain the last of those that have any.
    for (const Layer* candidate : listed_layers()) {
        if (!is_paintable(*candidate)) continue;
        const bool is_terrain = map().movement.side_view && candidate->cells()->authored == Authored::values;
        if (!layer() || is_terrain) layer_ = candidate->id;
    }
    changes_.choice = true;
}

std::vector<const Layer*> Session::listed_layers() const {
    std::vector<const Layer*> layers;
    std::set<std::string_view> names;
    const bool one_by_one = abilities().layer_settings;
    for (const Layer& layer : map().layers) {
        const Layer* parent = map().layer(layer.parent);
        if ((room_ && !belongs_to(layer, *room_)) || (parent && !std::holds_alternative<GroupLayer>(parent->content)))
            continue;
        if (names.insert(layer.name).second || one_by_one) layers.push_back(&layer);
    }
    return layers;
}

LayerSettings Session::settings_of(const Layer& layer) const {
    if (abilities().layer_settings) return LayerSettings::of(layer);
    return {layer.name, !hidden_.contains(layer.name), locked_.contains(layer.name), layer.opacity};
}

Result<> Session::set_settings(const Layer& layer, const LayerSettings& settings) {
    if (abilities().layer_settings)
        return edit("Change Layer", [&](Edit& edit) { return edit.set_settings(layer.id, settings); });
    hidden_.erase(layer.name);
    locked_.erase(layer.name);
    if (!settings.visible) hidden_.insert(layer.name);
    if (settings.locked) locked_.insert(layer.name);
    scene_.reset();
    damage_.everything = changes_.structure = true;
    note(&Changes::steps);
    return {};
}

std::string Session::obstacle() const {
    if (!abilities().save) return "This kind of map is read-only. Export it as TMX to edit it.";
    if (!layer() || !is_paintable(*layer())) return "Choose a layer of tiles to paint on.";
    for (const Layer* above = layer(); above; above = map().layer(above->parent)) {
        const LayerSettings settings = settings_of(*above);
        if (settings.locked || !settings.visible)
            return fmt::format("Layer \"{}\" is {}.", above->name, settings.locked ? "locked" : "hidden");
    }
    return {};
}

SceneOptions Session::scene_options() const {
    return {.hide_layers = {hidden_.begin(), hidden_.end()}, .hidden_layers = !abilities().layer_settings};
}

void Session::collect_damage() {
    const Damage fresh = history_->take_damage();
    damage_.areas.append_range(fresh.areas);
    if (!fresh.everything) return;
    scene_.reset();
    damage_.everything = changes_.structure = true;
}

const Scene& Session::scene() {
    collect_damage();
    return scene_ ? *scene_ : scene_.emplace(map(), scene_options());
}

Damage Session::take_damage() {
    collect_damage();
    return std::exchange(damage_, {});
}

Changes Session::take_changes() { return std::exchange(changes_, {}); }

void Session::note(bool Changes::* change) {
    changes_.*change = true;
    if (on_change) on_change();
}

}  // namespace tw::editor
