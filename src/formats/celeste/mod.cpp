#include <tilewright/formats/celeste/mod.hpp>

#include <algorithm>
#include <array>

#include <yaml-cpp/yaml.h>

#include <tilewright/core/paths.hpp>

#include "../installed_games.hpp"
#include "manifest.hpp"
#include "reach.hpp"

namespace tw::celeste {

namespace {

constexpr std::array path_keys{std::pair{"ForegroundTiles", &RulePaths::foreground},
                               std::pair{"BackgroundTiles", &RulePaths::background},
                               std::pair{"AnimatedTiles", &RulePaths::animations}};

bool is_mod_top(const File& folder) { return manifest_in(folder) || folder.find("Graphics/Atlases"); }

/// A campaign, or the folder in which someone keeps mods, may be called Maps too.
std::optional<File> maps_folder(const File& file) {
    std::optional<File> nearest;
    for (File folder = file.parent(); !folder.is_top(); folder = folder.parent()) {
        if (!same_name(folder.name(), "Maps")) continue;
        if (is_mod_top(folder.parent())) return folder;
        if (!nearest) nearest = folder;
    }
    return nearest;
}

/// `1B-Name` and `1-Name-B` are both the B side of `1-Name`.
struct SideName {
    std::string chapter;
    bool is_later_side = false;
};

SideName parse_side(std::string stem) {
    const auto is_side = [](char c) { return std::string_view("ABCHX").contains(c); };
    const std::size_t digits = stem.find_first_not_of("0123456789");
    char side = 'A';
    if (stem.size() > 2 && stem[stem.size() - 2] == '-' && is_side(stem.back())) {
        side = stem.back();
        stem.resize(stem.size() - 2);
    }
    if (digits > 0 && digits < stem.size() && is_side(stem[digits]) && stem[digits + 1] == '-') {
        side = stem[digits];
        stem.erase(digits, 1);
    }
    return {std::move(stem), side != 'A'};
}

SideName side_of(const File& file) { return parse_side(split_path(file.listed_name()).stem); }

std::optional<File> a_side_of(const File& file) {
    if (!side_of(file).is_later_side) return std::nullopt;
    const File first = sides_of(file).front();
    return side_of(first).is_later_side ? std::nullopt : std::optional(first);
}

void apply_meta(const Element& root, RulePaths& paths) {
    if (const Element* meta = root.child("meta"))
        for (const auto& [key, member] : path_keys)
            if (!meta->text(key).empty()) paths.*member = meta->text(key);
}

void apply_yaml(const File& file, const Reach& reach, Chapter& chapter) {
    chapter.sources.push_back(file);
    const Result<> applied = attempt([&] {
        require(reach.admit(file));
        const YAML::Node settings = require(parse_yaml(require(file.read()), file.display()));
        for (const auto& [key, member] : path_keys)
            if (settings.IsMap() && settings[key] && settings[key].IsScalar() && !settings[key].Scalar().empty())
                chapter.paths.*member = settings[key].Scalar();
    });
    if (applied) return;
    Finding& fault = chapter.findings.emplace_back(applied.error());
    if (fault.code == "bad-yaml") fault.severity = Severity::warning;
}

/// The game's own chapters go by their numbers.
std::string chapter_name(const File& file) {
    std::string name = map_name(file);
    if (name.contains('/') || !mod_root(file).find("Graphics/Atlases/Gameplay.meta")) return name;
    return "area_" + (name == "LostLevels" ? "10" : name.substr(0, name.find('-')));
}

}  // namespace

File mod_root(const File& file) {
    const std::optional<File> maps = maps_folder(file);
    if (maps && is_mod_top(maps->parent())) return maps->parent();
    for (File folder = file.parent();; folder = folder.parent()) {
        if (folder == maps) return maps->parent();
        if (is_mod_top(folder)) return folder;
        if (folder.is_top()) return file.parent();
    }
}

std::string map_name(const File& file) {
    std::string name = split_path(file.listed_name()).stem;
    const File top = maps_folder(file).value_or(file.parent());
    for (File folder = file.parent(); folder != top; folder = folder.parent())
        name.insert(0, folder.listed_name() + '/');
    return name;
}

std::vector<File> sides_of(const File& file) {
    const std::string chapter = side_of(file).chapter;
    std::vector<File> sides = file.parent().children();
    std::erase_if(sides, [&](const File& sibling) {
        return sibling.extension() != ".bin" || parse_side(sibling.stem()).chapter != chapter;
    });
    std::ranges::stable_partition(sides, [](const File& side) { return !parse_side(side.stem()).is_later_side; });
    if (sides.empty()) sides.push_back(file);
    return sides;
}

std::vector<File> search_roots(const File& file, const LoadOptions& options) {
    std::vector<File> roots{mod_root(file)};
    roots.append_range(options.assets);
    const auto add_content = [&](const File& game) {
        for (const char* content : {"Content", "Contents/Resources/Content", "Celeste.app/Contents/Resources/Content"})
            if (auto found = game.find(content)) roots.push_back(std::move(*found));
    };
    std::ranges::for_each(options.assets, add_content);

    // The top of a zip has no parent, but its identity starts with its place on the disk.
    const std::string place = roots.front().identity();
    if (const std::size_t mods = place.rfind("/Mods/"); mods != std::string::npos)
        if (auto content = File::open(place.substr(0, mods) + "/Content")) roots.push_back(std::move(*content));
    if (const auto game = steam_game("Celeste")) add_content(*game);
    return roots;
}

Chapter find_chapter(const File& file, const Element& root, const LoadOptions& options) {
    Chapter chapter;
    apply_meta(root, chapter.own_paths);
    // The map's own folder may be a link, which the user has followed by naming the map.
    std::vector<File> roots = search_roots(file, options);
    roots.push_back(file.parent());
    const Reach reach(roots);
    const std::optional<File> a_side = a_side_of(file);
    const Result<MapTree> a_tree = attempt([&] {
        if (!a_side) return MapTree{};
        require(reach.admit(*a_side));
        return require(read_map_tree(require(a_side->read()), a_side->display()));
    });
    if (a_side) chapter.sources.push_back(*a_side);
    if (!a_tree) chapter.findings.push_back(a_tree.error());

    const File& first = a_side ? *a_side : file;
    chapter.name = chapter_name(first);
    if (const auto yaml = first.parent().find(first.stem() + ".meta.yaml")) apply_yaml(*yaml, reach, chapter);
    apply_meta(a_side && a_tree ? a_tree->root : root, chapter.paths);
    return chapter;
}

}  // namespace tw::celeste
