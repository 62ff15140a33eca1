// Adding a tileset to a Celeste mod: its sheet, its entry in a rule file, and the maps that should use that file.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <tilewright/codec/image_file.hpp>
#include <tilewright/core/paths.hpp>
#include <tilewright/formats/celeste/mod.hpp>

#include "painter.hpp"
#include "recipe.hpp"
#include "source.hpp"

namespace tw {

namespace workshop {
namespace {

struct ModMap {
    File file;
    celeste::MapTree tree;
    celeste::RulePaths paths;
    Digest as_read;
    bool is_pointed = false;  ///< Otherwise it only follows its A side.
};

class ModJob {
public:
    ModJob(const TilesetRecipe& recipe, File mod, const ModPlacement& placement, Loader& loader)
        : recipe_(&recipe), mod_(std::move(mod)), placement_(&placement), loader_(&loader) {
        if (!mod_.is_folder() || !mod_.disk_path())
            refuse("read-only-file", {mod_.display()}, "a tileset can only be added to a mod that is a folder",
                   "If it is a zip, unpack it first.");
        for (const std::string& name : placement.maps) {
            // The game takes every side's rules from the A side; Lönn takes them from the map itself.
            const File file = mod_file(name, "Maps/");
            const std::vector<File> sides = celeste::sides_of(file);
            add_map(file).is_pointed = true;
            add_map(sides.front()).is_pointed = true;
            for (const File& side : sides) add_map(side);
        }
        rule_path_ = chosen_rule_path();
        rule_bytes_ = starting_rules();
        if (rule_bytes_) rules_ = require(celeste::parse_rule_file(*rule_bytes_, place_of(rule_path_)));
        if (!rules_.errors.empty()) throw Refusal(rules_.errors.front());
    }

    MadeTileset run() {
        std::u32string taken = rules_.alphabet;
        for (const ModMap& map : maps_) taken += ids_that_survive(map);
        // A map may use an id already that is only now being defined.
        std::vector<TilesetElement> elements{{.id = id_for(*recipe_, recipe_->id ? defined_ids() : taken),
                                              .path = recipe_->name,
                                              .sound = recipe_->sound}};
        TilesetElement& element = elements.front();

        Losses losses(loss_code);
        const LaidOutSheet sheet =
            placement_->like ? sheet_like(element) : cook(*recipe_, TilesetKind::celeste, losses).sheet;
        if (!element.copy) {
            const auto twin = std::ranges::find_if(rules_.tilesets,
                                                   [&](const auto& rules) { return has_layout(rules, sheet.layout); });
            if (twin != rules_.tilesets.end()) element.copy = twin->id;
            if (!element.copy) element.layout = &sheet.layout;
        }

        refuse_a_repeat();
        Outputs outputs(recipe_->replace);
        outputs.protect(inputs_of(*recipe_));
        for (ModMap& map : maps_)
            if (const std::string path = map.file.display(); map.is_pointed && point_at_rules(map))
                require(
                    outputs.write(Target::edited(path, path, map.as_read), require(celeste::write_map_tree(map.tree))));
        const std::string rules = place_of(rule_path_);
        require(
            outputs.write(mod_.find(rule_path_) ? Target::edited(rules, mod_.display(), digest_of(*rule_bytes_))
                                                : Target::created(rules, mod_.display()),
                          rule_bytes_ ? with_tilesets(*rule_bytes_, rules_.name, elements) : rule_file_text(elements)));
        if (const std::string path = place_of(fmt::format("{}/{}.png", celeste_sheets, recipe_->name));
            !sheet_is_at(*recipe_, path))
            require(outputs.write(Target::companion(path, mod_.display()), encode_png(sheet.image)));
        return {.files = require(outputs.commit()),
                .id = to_utf8(element.id),
                .copy_of = element.copy ? std::optional(to_utf8(*element.copy)) : std::nullopt,
                .findings = losses.findings(recipe_->block ? recipe_->block->display() : mod_.display())};
    }

private:
    ModMap& add_map(const File& file) {
        const auto known = std::ranges::find_if(maps_, [&](const ModMap& map) { return same_file(map.file, file); });
        if (known != maps_.end()) return *known;
        const std::string bytes = require(file.read());
        celeste::MapTree tree = require(celeste::read_map_tree(bytes, file.display()));
        celeste::RulePaths paths = celeste::find_chapter(file, tree.root, loader_->options()).paths;
        return maps_.emplace_back(file, std::move(tree), std::move(paths), digest_of(bytes));
    }

    std::string key() const { return placement_->background ? "BackgroundTiles" : "ForegroundTiles"; }
    const std::string& named_by(const celeste::RulePaths& paths) const {
        return placement_->background ? paths.background : paths.foreground;
    }
    /// Where a file of the mod lies, or would lie.
    std::string place_of(const std::string& path) const {
        const std::optional<File> file = mod_.find(path);
        return file ? file->display() : fmt::format("{}/{}", mod_.display(), path);
    }

    /// A path from the mod, from one of its folders or from the working folder.
    std::optional<File> find_in_mod(const std::string& name, const std::string& folder) const {
        std::optional<File> file = mod_.find(name);
        if (!file) file = mod_.find(folder + name);
        if (const Result<File> direct = File::open(name); !file && direct) file = *direct;
        if (file && (file->is_folder() || !file->disk_path() || leads_outside(file->path_from(mod_))))
            refuse("outside-mod", {file->display()}, "this is not a file of the mod");
        return file;
    }
    File mod_file(const std::string& name, const std::string& folder) const {
        if (auto file = find_in_mod(name, folder)) return *file;
        refuse("missing-file", {mod_.display()}, fmt::format(R"(the mod has no file "{}")", name));
    }

    std::string chosen_rule_path() const {
        if (placement_->rule_file) {
            const std::string& name = *placement_->rule_file;
            if (const auto file = find_in_mod(name, "Graphics/")) return file->path_from(mod_);
            if (!name.ends_with(".xml") || !is_plain_name(name.substr(0, name.size() - 4)))
                refuse("bad-name", {}, fmt::format(R"("{}" cannot be the path of a new rule file)", name),
                       "Give one from the mod's folder, such as Graphics/MyMod/ForegroundTiles.xml.");
            return name;
        }
        std::set<std::string> found;
        for (const ModMap& map : maps_)
            if (const auto file = find_in_mod(named_by(map.paths), {})) found.insert(file->path_from(mod_));
        for (const File& file : found.empty() ? mod_.files_below() : std::vector<File>{})
            if (file.extension() == ".xml" && fold_case(file.name()).contains(fold_case(key())))
                found.insert(file.path_from(mod_));
        if (found.size() > 1)
            refuse("ambiguous", {mod_.display()}, "the tileset could go into more than one rule file",
                   fmt::format("Choose with --rule-file: {}.", listed({found.begin(), found.end()})));
        // Straight below Graphics, it would replace the game's own file for every other mod too.
        return found.empty() ? fmt::format("Graphics/{}/{}.xml", mod_.name(), key()) : *found.begin();
    }

    /// A new rule file starts as a copy of the one that the map uses now, since it takes that one's place entirely.
    std::optional<std::string> starting_rules() const {
        std::optional<File> file = mod_.find(rule_path_);
        if (!file && !maps_.empty()) {
            const ModMap& map = maps_.front();
            file = find_in(celeste::search_roots(map.file, loader_->options()), named_by(map.paths));
        }
        return file ? std::optional(require(file->read())) : std::nullopt;
    }

    std::u32string defined_ids() const {
        std::u32string ids;
        for (const celeste::TilesetRules& rules : rules_.tilesets) ids += rules.id;
        return ids;
    }

    bool uses_rules(const ModMap& map) const {
        const std::optional<File> file = mod_.find(named_by(map.paths));
        return file && file == mod_.find(rule_path_);
    }

    /// The ids in the map's rooms. Refuses to take a map from rules that define them to rules that do not.
    std::u32string ids_that_survive(const ModMap& map) const {
        std::set<char32_t> used;
        if (const celeste::Element* levels = map.tree.root.child("levels"))
            for (const celeste::Element& level : levels->children)
                if (const celeste::Element* tiles = level.child(placement_->background ? "bg" : "solids"))
                    for (const char32_t id : to_utf32(tiles->text("innerText")))
                        if (id > U' ' && id != U'0') used.insert(id);
        std::vector<std::string> lost;
        for (const char32_t id : used)
            if (!rules_.find(id) && to_utf8(id) != recipe_->id) lost.push_back(to_utf8(id));
        if (!lost.empty() && !uses_rules(map))
            refuse("would-break-map", {map.file.display()},
                   fmt::format("this map uses the ids {}, which {} would not define", listed(lost), rule_path_),
                   "A map's rule file replaces the game's own. Name the game with --assets, and a new rule file starts "
                   "as a copy of that.");
        return {used.begin(), used.end()};
    }

    /// The rules of a copy's source are not passed on, so a copy of a copy names that source itself.
    LaidOutSheet sheet_like(TilesetElement& element) const {
        const std::u32string id = to_utf32(*placement_->like);
        const celeste::TilesetRules* model = id.size() == 1 ? rules_.find(id[0]) : nullptr;
        if (!model)
            refuse("unknown-tileset", {place_of(rule_path_)},
                   fmt::format(R"(there is no tileset "{}" here)", *placement_->like));
        const Place place{rules_.name, model->line};
        if (model->copy && !model->sets.empty())
            refuse("bad-recipe", place,
                   "this tileset has both copied rules and its own, and a copy would get only its own");
        if (recipe_->texture || recipe_->block || recipe_->layout || recipe_->edge ||
            (!recipe_->sheet && !recipe_->color))
            refuse("bad-recipe", {},
                   "a tileset that is like another takes a colour or a repainted sheet, and no other art");
        element.copy = model->copy.value_or(model->id);
        if (!element.sound && model->sound != 0) element.sound = model->sound;

        Image image = recipe_->sheet ? require(load_image(*recipe_->sheet)) : sheet_of(*model);
        for (const celeste::TilePool& pool : model->pools)
            for (const Cell cell : pool.tiles)
                if (recipe_->sheet &&
                    (cell.x >= image.width() / celeste_tile.width || cell.y >= image.height() / celeste_tile.height))
                    refuse("sheet-size", {recipe_->sheet->display()},
                           fmt::format("the rules use cell {},{}, which this sheet does not have", cell.x, cell.y));
        return {.image = recipe_->color ? recolored(std::move(image), *recipe_->color) : std::move(image)};
    }

    Image sheet_of(const celeste::TilesetRules& model) const {
        const File anchor = maps_.empty() ? mod_file(rule_path_, {}) : maps_.front().file;
        const SheetPtr sheet = celeste::tileset_sheet(anchor, model.path, *loader_);
        if (!sheet || sheet->problem())
            refuse("missing-sheet", {rules_.name, model.line},
                   fmt::format("the sheet tilesets/{} cannot be read", model.path),
                   "If it is the game's or another mod's, name that with --assets.");
        return sheet->image();
    }

    /// Running the same command twice must not leave two entries.
    void refuse_a_repeat() const {
        for (const celeste::TilesetRules& rules : rules_.tilesets)
            if (same_name(rules.path, recipe_->name))
                refuse("bad-name", {rules_.name, rules.line},
                       fmt::format(R"(tileset "{}" has this sheet already)", to_utf8(rules.id)),
                       "Choose another name.");
    }

    /// Gives whether the map changed.
    bool point_at_rules(ModMap& map) const {
        std::optional<File> animations;
        if (placement_->animation_file)
            animations = mod_file(*placement_->animation_file, "Graphics/");
        else if (map.paths.animations == celeste::RulePaths{}.animations)
            animations = mod_.find(rule_path_.substr(0, rule_path_.rfind('/') + 1) + "AnimatedTiles.xml");

        bool changed = false;
        const auto point = [&](const std::string& attribute, const std::string& path) {
            celeste::Element& meta = map.tree.root.ensure_child("meta");
            if (meta.text(attribute) == path) return;
            meta.set(attribute, path);
            changed = true;
        };
        point(key(), rule_path_);
        if (animations) point("AnimatedTiles", animations->path_from(mod_));
        return changed;
    }

    const TilesetRecipe* recipe_;
    File mod_;
    const ModPlacement* placement_;
    Loader* loader_;
    std::vector<ModMap> maps_;
    std::string rule_path_;                  ///< From the mod's folder.
    std::optional<std::string> rule_bytes_;  ///< Nothing if the file starts from scratch.
    celeste::RuleFile rules_;
};

}  // namespace
}  // namespace workshop

Result<MadeTileset> add_tileset_to_mod(const TilesetRecipe& recipe, const File& mod, const ModPlacement& placement,
                                       Loader& loader) {
    return attempt([&] {
        workshop::check_recipe(recipe);
        return workshop::ModJob(recipe, mod, placement, loader).run();
    });
}

}  // namespace tw
