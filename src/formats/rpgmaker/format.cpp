#include "../format.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "blanks.hpp"
#include "documents.hpp"
#include "events.hpp"
#include "schema.hpp"

namespace tw::rpg {

namespace {

bool is_archive(std::string_view extension) {
    return extension == ".rgss3a" || extension == ".rgss2a" || extension == ".rgssad";
}
bool mentions(std::string_view text, std::string_view word) { return text.contains(word); }

bool has_stock_name(const File& file) {
    return names_include(
        "actors animations areas armors classes commonevents enemies items mapinfos scripts skills "
        "states system tilesets troops weapons",
        fold_case(file.stem()));
}

/// Any other file of a project's database.
class DatabaseDocument final : public DataDocument<Document> {
public:
    DatabaseDocument(std::unique_ptr<const DataFile> source, Engine made_by)
        : DataDocument(std::move(source), made_by, false) {}

    std::string kind() const override { return "RPG Maker data"; }
    Traffic own_traffic() const override { return read_traffic(data()); }
};

Recognised recognise_json(const Probe& probe) {
    const auto has_key = [&](std::string_view key) { return mentions(probe.start, fmt::format("\"{}\"", key)); };
    const auto in_project = [&] {
        return probe.file.parent().find("Tilesets.json") && probe.file.parent().find("MapInfos.json");
    };
    const std::string_view start = trim(probe.start);
    const bool is_list = start.starts_with('[');
    // A tool that has rewritten a map may have put its events or its tiles first.
    if (!is_list && (has_key("autoplayBgm") || has_key("moveRoute") || (has_key("tilesetId") && has_key("scrollType"))))
        return Recognised::map;
    const bool starts_with_tiles = start.starts_with('{') && trim(start.substr(1)).starts_with("\"data\"");
    if (map_id_of(probe.file)) return starts_with_tiles || in_project() ? Recognised::map : Recognised::no;
    // A copy that git hands over has neither its name nor its project. Every list of the database starts with a gap.
    const bool is_database =
        is_list ? has_key("tilesetNames") || (trim(start.substr(1)).starts_with("null") && has_key("id") &&
                                              (has_key("name") || has_key("flags") || has_key("description")))
                : has_key("startMapId") && has_key("startX");
    return is_database || (has_stock_name(probe.file) && in_project()) ? Recognised::companion : Recognised::no;
}

/// Scripts keep text and data of their own under the engine's extension. The engine itself loads only its database.
bool is_stray(const Probe& probe) {
    if (probe.start.starts_with("\x04\x08")) return false;
    File folder = probe.file.parent();
    if ((map_id_of(probe.file) || has_stock_name(probe.file)) && same_name(folder.name(), "Data")) return false;
    constexpr int deepest = 4;
    for (int depth = 0; depth < deepest; ++depth, folder = folder.parent())
        if (folder.find("Data/MapInfos" + std::string(probe.extension))) return true;
    return false;
}

Recognised recognise(const Probe& probe) {
    if (probe.extension == ".json") return recognise_json(probe);
    // An archive stands for the game's maps, unless those lie beside it as plain files.
    if (is_archive(probe.extension) || probe.start.starts_with(std::string_view("RGSSAD\0", 7)))
        return probe.file.parent().find("Data") ? Recognised::companion : Recognised::map;
    if (!is_marshal(probe.extension) || is_stray(probe)) return Recognised::no;
    return map_id_of(probe.file) || probe.start.starts_with("\x04\x08o:\x0dRPG::Map") ? Recognised::map
                                                                                      : Recognised::companion;
}

DocumentPtr open(const File& file, std::string bytes, Loader& loader) {
    if (is_archive(file.extension()) || bytes.starts_with("RGSSAD")) refuse_encrypted(file);
    auto data = std::make_unique<const DataFile>(file, std::move(bytes));
    if (map_id_of(file) || (data->root()["data"] && data->root()["width"])) return open_map(std::move(data), loader);
    if (holds_tilesets(*data)) return open_tilesets(std::move(data), loader);
    return std::make_unique<DatabaseDocument>(std::move(data), engine_of(file.extension()));
}

/// A map's place in the editor's tree.
struct Branch {
    std::string name;
    int parent = 0;
    int order = 0;
};
using MapTree = std::map<int, Branch>;

MapTree read_map_tree(const File& beside) {
    const auto file = beside.parent().find("MapInfos" + beside.extension());
    MapTree tree;
    const auto read = [&] {
        const DataFile data(*file);
        for (const auto& [id, info] : data.root().entries())
            tree[id] = {std::string(info["name"].text().substr(0, 1000)), info["parent_id"].integer_or(0),
                        info["order"].integer_or(id)};
    };
    // Without it the maps go by their files' names; `check` is what reports the damage.
    return file && attempt(read) ? tree : MapTree{};
}

void arrange(std::vector<Project::Entry>& maps) {
    std::map<std::string, MapTree> trees;
    // By folder, and then by the places of a map's ancestors and itself. Unlisted maps come last.
    std::vector<std::pair<std::tuple<std::string, bool, std::vector<std::pair<int, int>>>, Project::Entry>> placed;
    for (Project::Entry& entry : maps) {
        const std::string folder = entry.file.parent().identity() + entry.file.extension();
        const auto [known, is_new] = trees.try_emplace(folder);
        if (is_new) known->second = read_map_tree(entry.file);
        const MapTree& tree = known->second;
        const auto own = tree.find(map_id_of(entry.file).value_or(-1));
        std::vector<std::pair<int, int>> lineage;
        const auto is_ancestor = [&](int id) {
            return std::ranges::contains(lineage, id, &std::pair<int, int>::second);
        };
        for (auto at = own; at != tree.end() && !is_ancestor(at->first) && lineage.size() < limits::nesting;
             at = tree.find(at->second.parent))
            lineage.insert(lineage.begin(), {at->second.order, at->first});
        if (own != tree.end() && !own->second.name.empty()) entry.title = own->second.name;
        entry.depth = std::max(0, static_cast<int>(lineage.size()) - 1);
        placed.emplace_back(std::tuple(folder, lineage.empty(), lineage), std::move(entry));
    }
    std::ranges::stable_sort(placed, [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t i = 0; i < maps.size(); ++i) maps[i] = std::move(placed[i].second);
}

}  // namespace

}  // namespace tw::rpg

namespace tw {

Format rpgmaker_format() { return {rpg::recognise, rpg::open, rpg::arrange, rpg::blank_map}; }

}  // namespace tw
