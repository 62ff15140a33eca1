#include "document.hpp"

#include <set>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>
#include <tilewright/world/history.hpp>

#include "entity_reader.hpp"
#include "records.hpp"

namespace tw::ldtk {

LdtkDocument::LdtkDocument(const File& source, std::string bytes, Loader& loader)
    : Document(source), sources_{source, std::make_shared<const JsonFile>(std::move(bytes), source.display())} {
    const Json project = sources_.project->root();
    const auto definitions = std::make_shared<const Definitions>(project);
    const std::vector<LevelEntry> entries = lay_out_levels(project, definitions->grid_size);
    read_level_files(entries);
    std::vector<Json> levels;
    for (const auto& [entry, text] : std::views::zip(entries, sources_.level_texts)) {
        map().rooms.push_back(entry.room);
        levels.push_back(text ? text->root() : entry.level);
    }
    map().background = color_of(project["bgColor"]);
    show(definitions, levels, loader);
}

LdtkDocument::LdtkDocument(const File& source, std::string bytes, const File& project_file, Loader& loader)
    : Document(source),
      is_one_level_(true),
      sources_{project_file,
               *loader.shared<JsonPtr>(project_file.identity(), [&] { return read_json(project_file); }),
               {std::make_shared<const JsonFile>(std::move(bytes), source.display())}} {
    depend_on(project_file);
    const auto definitions = std::make_shared<const Definitions>(sources_.project->root());
    const Json level = sources_.level_texts.front()->root();
    map().rooms.push_back(lone_room(level, definitions->grid_size));
    show(definitions, {level}, loader);
}

void LdtkDocument::read_level_files(const std::vector<LevelEntry>& entries) {
    std::vector<Result<JsonPtr>> results(entries.size());
    std::vector<std::optional<File>>& files = sources_.level_files;
    files.resize(entries.size());
    std::set<std::string> seen;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Json path = entries[i].level["externalRelPath"];
        if (!path || entries[i].level["layerInstances"]) continue;
        files[i] = file().parent().find(path.string());
        if (!files[i])
            results[i] = fail("missing-file", path.place(), fmt::format("the level file {} is missing", path.string()));
        else if (!seen.insert(files[i]->identity()).second)
            refuse("bad-value", path.place(), fmt::format("a second level has the file {}", path.string()));
    }
    parallel_for(entries.size(), [&](std::size_t i) {
        if (files[i]) results[i] = attempt([&] { return read_json(*files[i]); });
    });
    for (const auto& [own_file, text] : std::views::zip(files, results)) {
        if (own_file) depend_on(*own_file);
        if (!text) report(text.error());
        lacks_levels_ = lacks_levels_ || !text;
        sources_.level_texts.push_back(text.value_or(nullptr));
    }
}

void LdtkDocument::show(std::shared_ptr<const Definitions> definitions, const std::vector<Json>& levels,
                        Loader& loader) {
    map().name = file().stem();
    sources_.shown.emplace(sources_.project->root(), sources_.project_file, std::move(definitions), levels, loader,
                           map());
    for (const Finding& error : sources_.shown->errors) report(error);
}

Properties LdtkDocument::own_facts() const {
    const Json project = sources_.project->root();
    Properties facts{{"version", project["jsonVersion"].string_or()}};
    List worlds;
    for (const Json world : project["worlds"]) worlds.push_back(world["identifier"].to_value());
    if (!worlds.empty()) set(facts, "worlds", std::move(worlds));
    if (project["worldLayout"]) set(facts, "layout", project["worldLayout"].string());
    return facts;
}

const Record* LdtkDocument::lone_definitions() const {
    if (!lone_definitions_) lone_definitions_ = read_definitions(sources_.project->root());
    return &*lone_definitions_;
}

Value LdtkDocument::find_elsewhere(const std::string& iid) const {
    if (!lone_project_) lone_project_ = require(loader().open(sources_.project_file))->records().at({});
    for (const Address& address : levels_in(*lone_project_)) {
        const Record& world = world_of(*lone_project_, address);
        const Record* level = world.child(kinds::level, address.steps.back().key);
        for (const Record& layer : level->children())
            if (layer.child(kinds::entity, iid)) return reference_to(iid, {&world, level, &layer});
    }
    return {};
}

Record LdtkDocument::read_records() const {
    if (!is_one_level_) return read_project(sources_.project->root(), *sources_.shown);
    const ShownLevel& level = sources_.shown->levels.front();
    return read_level(*lone_definitions(), level.json, level);
}

std::vector<EncodedFile> LdtkDocument::write(const Revision& revision) const {
    using enum EncodedFile::Fate;
    if (is_one_level_)
        return {{file(), write_level(revision, *lone_definitions(), sources_, loader(),
                                     [this](const std::string& iid) { return find_elsewhere(iid); })}};

    WrittenProject written = write_project(revision, sources_, loader());
    std::vector<EncodedFile> files{{file(), std::move(written.bytes)}};
    std::set<std::string> known{file().identity()};
    for (std::size_t index = 0; index < sources_.level_texts.size(); ++index) {
        if (!sources_.level_texts[index]) continue;
        const File& own = *sources_.level_files[index];
        known.insert(own.identity());
        const bool is_removed = std::ranges::contains(written.removed_levels, index);
        const bool was_saved = on_disk().contains(own.identity());
        const auto edited = written.changed_levels.find(index);
        if (!is_removed && !was_saved && edited == written.changed_levels.end()) continue;
        const std::string as_read = encode_text(sources_.level_texts[index]->text());
        std::string bytes = edited == written.changed_levels.end() ? as_read : std::move(edited->second);
        if (is_removed)
            files.push_back({own, {}, digest_of(as_read), removed});
        else if (was_saved || bytes != as_read)
            files.push_back({own, std::move(bytes), digest_of(as_read),
                             was_saved && !own.seen_through(nullptr).read_start(1) ? created : changed});
    }
    const File folder = file().parent().find(level_folder()).value_or(file().parent().child(level_folder()));
    const auto place_of = [&](std::string_view path) {
        return folder.child(path.substr(path.find_last_of("/\\") + 1));
    };
    for (auto& [path, bytes] : written.new_levels) {
        const File place = place_of(path);
        // It may take over the file of a level that was removed.
        const auto former = std::ranges::find(files, place, &EncodedFile::file);
        if (former == files.end())
            files.push_back({place, std::move(bytes), {}, created});
        else
            *former = {place, std::move(bytes), former->made_from,
                       place.seen_through(nullptr).read_start(1) ? changed : created};
        known.insert(place.identity());
    }
    // A level that was added, saved and then taken back.
    for (const auto& [identity, digest] : on_disk())
        if (const File place = place_of(identity); place.identity() == identity && !known.contains(identity))
            files.push_back({place, {}, digest, removed});
    return files;
}

Binding LdtkDocument::bind(const Draft& draft, const Map& /*map*/) const {
    Binding binding{.rooms = levels_in(draft.at({}))};
    for (const auto& [level, shown] : std::views::zip(binding.rooms, sources_.shown->levels)) {
        for (const auto& [record, layer] :
             std::views::zip(draft.at(level).children(), shown.layers | std::views::reverse)) {
            Binding::Layer& bound = binding.layers[layer.id] = {level / record};
            if (layer.instance.type != LayerType::entities) continue;
            for (const Record& entity : record.children()) bound.items.push_back(*bound.record / entity);
        }
    }
    return binding;
}

namespace {

std::size_t room_index(const Record& root, const Address& level) {
    if (level.is_root()) return 0;
    const Record& world = world_of(root, level);
    const auto levels_before = [](const Record& holder, const Record* end) {
        return std::count_if(holder.children().data(), end ? end : holder.children().data() + holder.children().size(),
                             [](const Record& child) { return &child.kind() == &kinds::level; });
    };
    std::size_t index = levels_before(world, world.child(kinds::level, level.steps.back().key));
    if (&world == &root) return index;
    index += levels_before(root, nullptr);
    for (const Record& earlier : children_of(root, kinds::world))
        index += &earlier < &world ? earlier.children().size() : 0;
    return index;
}

}  // namespace

std::optional<Look> LdtkDocument::look_of(const Draft& draft, const Address& address, const Record& record,
                                          Map& map) const {
    const Record project = project_in(draft);
    const Address level = address.parent().parent();
    const Site site{&world_of(project, level), &draft.at(level), &draft.at(address.parent())};
    const JsonFile json(to_json(Members(project).of(record, site)), title_of(record));
    Art& art = sources_.shown->art;
    Object object = read_entity(json.root(), *sources_.shown->definitions, art, map, room_index(draft.at({}), level));
    art.add_extras_to(map);
    return Look{std::move(object)};
}

Affine LdtkDocument::placement(const Draft& draft, const Address& address, const Map& map) const {
    const bool is_level = &draft.at(address).kind() == &kinds::level;
    if (!is_level && &draft.at(address).kind() != &kinds::entity) return {};
    const Address level = is_level ? address : address.parent().parent();
    const Point corner = map.rooms.at(room_index(draft.at({}), level)).area.origin();
    return {.shift = to_vec2(is_level ? corner - area_of(draft.at(level)).origin() : corner)};
}

std::string LdtkDocument::spell(const Record& record, std::uint32_t number) const {
    return record.field(first_tile) ? spell_tile({number}, whole(record, first_tile)) : std::to_string(number);
}

bool LdtkDocument::run_own_rules(Edit& edit, const RuleRun& run) const {
    const auto& shown = static_cast<const LdtkDocument&>(latest()).sources_.shown;
    if (run.painted) return false;
    if (run.rules || run.region)
        refuse("bad-value", {file().display()}, "an LDtk project has its own rules, and they run on whole levels");
    bool has_rules = false;
    std::vector<Address> stale;
    for (const ShownLevel& level : shown->levels) {
        for (const ShownLayer& layer : level.layers) {
            if (!layer.rules) continue;
            if (const std::optional<Finding>& fault = layer.rules->tiler().list->fault) refuse(*fault);
            has_rules = has_rules || !layer.rules->tiler().list->rules.empty();
            if (!layer.instance.json["autoLayerTiles"] ||
                !layer.rules->stale_cells(edit.map(), layer.rules->tiler().dialect).empty())
                stale.push_back(*binding().layers.at(layer.id).record);
        }
    }
    require(edit.change([&](Draft& draft) {
        for (const Address& layer : stale) draft.set(layer, rerun, true);
    }));
    return has_rules || !stale.empty();
}

}  // namespace tw::ldtk
