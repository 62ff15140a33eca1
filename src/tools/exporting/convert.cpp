#include <tilewright/tools/convert.hpp>

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/paths.hpp>
#include <tilewright/formats/celeste/character_grid.hpp>
#include <tilewright/formats/digit_map.hpp>
#include <tilewright/formats/godot.hpp>
#include <tilewright/formats/tiled.hpp>
#include <tilewright/world/shapes.hpp>
#include <tilewright/world/sheet_problems.hpp>

namespace tw {

namespace converting {

namespace {

ConvertTarget target_of(const Document& document, const std::string& path, const ConvertOptions& options) {
    if (options.target) return *options.target;
    if (names_own_format(document, path) && !options.embed) return ConvertTarget::same;
    if (is_other_spelling(document, path)) return ConvertTarget::tiled;
    if (const std::optional<ConvertTarget> target = export_target(path))
        return target == ConvertTarget::digit_map && options.load.rules ? ConvertTarget::character_grid : *target;
    const std::string own = document.file().extension();
    refuse("unknown-format", {path},
           fmt::format("this kind of file ({}) cannot be written with that extension", document.kind()),
           fmt::format("Use .tmx, .tmj, .tscn, .txt{}. For a picture, use `tilewright render`.",
                       export_target(own) ? "" : " or its own, " + own));
}

/// Whether the record is, or holds, something that a Map has a place for.
bool is_part_of_map(const Record& record) {
    const Kind& kind = record.kind();
    return kind.has_cells || (kind.part != Part::other && kind.part != Part::rule) ||
           std::ranges::any_of(record.children(), is_part_of_map);
}

std::ptrdiff_t missing_sheets(const Document& document) {
    return std::ranges::count_if(sheets_of(document.map()), &Sheet::is_stand_in);
}

Converted copy_of(const Document& document, const std::string& path, const SaveOptions& saving) {
    Converted result{require(save_as(document, path, saving))};
    if (has_errors(document.findings()) || !File::open(path)) return result;
    if (const auto copy = open_document(path, saving.load);
        !copy || has_errors((*copy)->findings()) || missing_sheets(**copy) > missing_sheets(document))
        result.losses.push_back({Severity::warning,
                                 "files-left-behind",
                                 {path},
                                 "the copy does not find all of its tilesets or art from where it lies",
                                 "Copy them too, or keep it beside the original."});
    return result;
}

Converted as_character_grid(Map map, const std::string& path, const ConvertOptions& options,
                            const SaveOptions& saving) {
    if (map.rooms.size() > 1 && !options.room)
        refuse("unknown-room", {}, "a character grid holds one room, so one must be named");
    const LayerId id = require(find_paintable_layer(map, options.layer, options.room));
    if (options.room) map.cells = map.layer(id)->cells()->bounds = room_cells(map, *map.layer(id), *options.room);
    std::optional<celeste::RuleFile> rules;
    if (options.load.rules) rules = require(celeste::read_rule_file(*options.load.rules));
    Losses losses("not-converted");
    const std::string text = require(celeste::write_character_grid(map, id, losses, rules ? &*rules : nullptr));
    return {require(write_with_companions(path, text, {}, saving)), losses.findings(path)};
}

Converted in_other_format(const Document& document, ConvertTarget target, const std::string& path,
                          const ConvertOptions& options, SaveOptions saving) {
    saving.inputs.append_range(sources_of(document));
    if (target == ConvertTarget::character_grid) return as_character_grid(document.map(), path, options, saving);
    saving.load = {};
    if (target == ConvertTarget::tiled)
        return require(write_tiled(document, path, {.embed = options.embed, .saving = std::move(saving)}));
    return require(export_map(document.map(), path, target, saving));
}

}  // namespace

}  // namespace converting

std::optional<ConvertTarget> export_target(const std::string& path) {
    using enum ConvertTarget;
    constexpr std::array<std::pair<std::string_view, ConvertTarget>, 5> targets{
        {{".tmx", tiled}, {".tmj", tiled}, {".json", tiled}, {".txt", digit_map}, {".tscn", ConvertTarget::godot}}};
    for (const auto& [extension, target] : targets)
        if (extension == split_path(path).extension) return target;
    return std::nullopt;
}

Result<Converted> export_map(const Map& map, const std::string& path, ConvertTarget target, const SaveOptions& saving) {
    if (target == ConvertTarget::tiled) return write_tiled(map, path, {}, saving);
    if (target == ConvertTarget::godot) return write_godot_scene(map, path, saving);
    if (target == ConvertTarget::digit_map) return write_digit_map(map, path, saving);
    return fail("usage", {path}, "only a document can be written so");
}

bool names_own_format(const Document& document, const std::string& path) {
    const std::string own = document.file().extension();
    const std::string extension = split_path(path).extension;
    const auto is_json = [](std::string_view ending) { return ending == ".tmj" || ending == ".json"; };
    return extension == own || (is_json(own) && is_json(extension) && is_other_spelling(document, path));
}

std::optional<Finding> left_behind(const Document& document) {
    std::set<std::string> rest;
    const Result<> walked = attempt([&] {
        walk(document.records().at({}), {}, [&](const Record& record, const Address& address) {
            const Kind& kind = record.kind();
            if (address.is_root() || converting::is_part_of_map(record))
                return kind.part != Part::tileset && kind.part != Part::layer;
            rest.insert(kind.key == "name" ? title_of(record) : std::string(kind.name));
            return false;
        });
    });
    if (!walked) rest = {"what could not be read"};
    if (rest.empty()) return std::nullopt;
    return Finding{Severity::note,
                   "not-converted",
                   {document.file().display()},
                   "what only this format holds is left behind: " + listed({rest.begin(), rest.end()}, 12)};
}

Result<Converted> save_copy(const Document& document, const std::string& path, const ConvertOptions& options) {
    const std::string extension = split_path(path).extension;
    const bool is_known = export_target(path) || names_include(".p8 .png .gif", extension);
    if (is_known && !names_own_format(document, path))
        return fail("usage", {},
                    fmt::format("an edit is saved in the map's own format, so the copy cannot be a {} file", extension),
                    fmt::format("End its name in {}, then use `tilewright convert` or `tilewright render`.",
                                document.file().extension()));
    return convert(document, path, {.target = ConvertTarget::same, .load = options.load, .force = options.force});
}

bool converts_as_project(const Document& document, const std::string& path, std::optional<ConvertTarget> target) {
    const PathParts parts = split_path(path);
    return (target == ConvertTarget::tiled || target == ConvertTarget::godot) &&
           (parts.name.empty() || File::at(path).is_folder() ||
            (parts.extension.empty() && is_world_of_maps(document.map())));
}

Result<Converted> convert(const Document& document, const std::string& path, const ConvertOptions& options) {
    return attempt([&] {
        const ConvertTarget target = converting::target_of(document, path, options);
        if (target != ConvertTarget::character_grid && (options.layer || options.room))
            refuse("usage", {}, "a layer or a room is picked only for a character grid");
        if (options.embed && target != ConvertTarget::tiled)
            refuse("usage", {}, "only a TMX or TMJ file can have its tilesets embedded");
        SaveOptions saving{.force = options.force, .load = options.load};
        if (options.load.rules) saving.inputs.push_back(*options.load.rules);
        if (target == ConvertTarget::same) return converting::copy_of(document, path, saving);

        const bool is_lossless = target == ConvertTarget::tiled && is_other_spelling(document, path);
        if (!is_lossless) require(expect_map(document, "For tilesets, use `tilewright tileset convert`."));
        Converted result = converting::in_other_format(document, target, path, options, std::move(saving));
        result.losses.insert(result.losses.begin(), document.findings().begin(), document.findings().end());
        if (auto rest = is_lossless ? std::nullopt : left_behind(document)) result.losses.push_back(std::move(*rest));
        return result;
    });
}

}  // namespace tw
