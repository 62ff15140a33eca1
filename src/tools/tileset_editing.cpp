#include <tilewright/tools/tileset_editing.hpp>

#include <fmt/format.h>

#include <tilewright/formats/save.hpp>
#include <tilewright/world/history.hpp>

namespace tw {

namespace tileset_editing {

namespace {

std::unique_ptr<TilesetList> list_in(DocumentPtr& document) {
    if (!dynamic_cast<TilesetList*>(document.get())) return nullptr;
    return std::unique_ptr<TilesetList>(dynamic_cast<TilesetList*>(document.release()));
}

std::unique_ptr<TilesetList> list_in_folder(const File& folder, Loader& loader) {
    std::unique_ptr<TilesetList> found;
    for (const File& file : loader.recognised_files(folder)) {
        if (!same_name(file.stem(), "Tilesets") && !same_name(file.stem(), "System")) continue;
        DocumentPtr document = require(loader.open(file));
        std::unique_ptr<TilesetList> list = list_in(document);
        if (list && found)
            refuse("several-projects", {folder.display()}, "this folder holds more than one list of tilesets",
                   fmt::format("Name one, such as {}.", found->file().display()));
        if (list) found = std::move(list);
    }
    return found;
}

std::unique_ptr<TilesetList> list_for(const File& file, Loader& loader) {
    if (file.is_folder()) return list_in_folder(file, loader);
    DocumentPtr document = require(loader.open(file));
    if (auto list = list_in(document)) return list;
    const std::vector<TilesetSlot>& used = document->map().tilesets;
    if (used.empty() || !used[0].tileset->file) return nullptr;
    Result<DocumentPtr> source = loader.open(*used[0].tileset->file);
    return source ? list_in(*source) : nullptr;
}

/// One step, saved whole or not at all.
Result<> edit_and_save(TilesetList& list, const std::function<void(Edit&)>& work) {
    History history(list.map());
    Edit edit = history.begin({});
    Result<> done = attempt([&] {
        work(edit);
        require(save(list));
        edit.commit();
    });
    if (!done && done.error().place.file.empty()) done.error().place.file = list.file().display();
    return done;
}

void require_open_ended(const TilesetList& list) {
    if (list.offers(list.records(), {}).empty())
        refuse("cannot-hold", {}, "this project has one fixed tileset, of which only the flags can change");
}

}  // namespace

}  // namespace tileset_editing

Result<std::unique_ptr<TilesetList>> open_tileset_list(const File& file, LoadOptions options) {
    return attempt([&] {
        Loader loader(std::move(options));
        std::unique_ptr<TilesetList> list = tileset_editing::list_for(file, loader);
        if (!list)
            refuse("not-a-tileset-list", {file.display()}, "there is no list of tilesets here",
                   "Name an RPG Maker project, one of its maps, or its Tilesets file.");
        return list;
    });
}

Result<int> add_tileset(TilesetList& list, const TilesetChange& settings) {
    const auto add = [&](Edit& edit) {
        tileset_editing::require_open_ended(list);
        require(edit.change([&](Draft& draft) {
            list.apply(draft, require(edit.add({}, {list.offers(draft, {}).front().kind})), settings);
        }));
    };
    return tileset_editing::edit_and_save(list, add).transform([&] { return list.tilesets().back().id; });
}

Result<> change_tileset(TilesetList& list, int id, const TilesetChange& change) {
    return tileset_editing::edit_and_save(list, [&](Edit& edit) {
        require(edit.change([&](Draft& draft) { list.apply(draft, list.address_of(draft, id), change); }));
    });
}

Result<> remove_tileset(TilesetList& list, int id, WhenInUse when_in_use) {
    std::vector<std::string> users;
    if (when_in_use == WhenInUse::refuse)
        for (const File& map : list.maps_using(id)) users.push_back(map.name());
    if (!users.empty())
        return fail("tileset-in-use", {list.file().display()},
                    fmt::format("tileset {} is used by {}", id, listed(users)),
                    "Give those maps another tileset first, or add --force.");
    return tileset_editing::edit_and_save(list, [&](Edit& edit) {
        tileset_editing::require_open_ended(list);
        require(edit.remove(list.address_of(list.records(), id)));
    });
}

}  // namespace tw
