// What each field takes, and shorthands for those that are awkward to type.
#include <algorithm>

#include <fmt/format.h>

#include "additions.hpp"
#include "document.hpp"

namespace tw::ldtk {

namespace {

struct Range {
    std::string_view names;
    FieldSpec::Type type;
    std::optional<double> least;
    std::optional<double> most;
};

constexpr std::array<Range, 11> number_ranges{{
    {"alpha chance pivotX pivotY tilePivotX tilePivotY bgPivotX bgPivotY displayOpacity inactiveOpacity tileOpacity "
     "fillOpacity lineOpacity defaultPivotX defaultPivotY perlinScale",
     FieldSpec::Type::real, 0, 1},
    {"parallaxFactorX parallaxFactorY", FieldSpec::Type::real, -1, 1},
    {"min max editorDisplayScale", FieldSpec::Type::real},
    {"gridSize tileGridSize defaultGridSize", FieldSpec::Type::whole, 1, 1024},
    {"xModulo yModulo width height worldGridWidth worldGridHeight defaultLevelWidth defaultLevelHeight "
     "defaultEntityWidth defaultEntityHeight minWidth maxWidth minHeight maxHeight",
     FieldSpec::Type::whole, 1, most_pixels},
    {"spacing padding maxCount seed perlinSeed arrayMinLength arrayMaxLength outOfBoundsValue groupUid",
     FieldSpec::Type::whole, 0, most_pixels},
    {"x y worldX worldY", FieldSpec::Type::whole, -most_pixels, most_pixels},
    {"perlinOctaves", FieldSpec::Type::whole, 1, 4},
    {"biomeRequirementMode", FieldSpec::Type::whole, 0, 1},
    {"relPath bgRelPath backupRelPath", FieldSpec::Type::file},
    {"tile icon tileRect uiTileRect defaultOverride acceptFileTypes", FieldSpec::Type::tree},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 15> known_words{{
    {"checker", "None Horizontal Vertical"},
    {"tileMode", "Single Stamp"},
    {"bgPos", "Unscaled Contain Cover CoverDirty Repeat"},
    {"renderMode", "Rectangle Ellipse Tile Cross"},
    {"tileRenderMode", "Cover FitInside Repeat Stretch FullSizeCropped FullSizeUncropped NineSlice"},
    {"limitScope", "PerLayer PerLevel PerWorld"},
    {"limitBehavior", "DiscardOldOnes PreventAdding MoveLastOne"},
    {"identifierStyle", "Capitalize Uppercase Lowercase Free"},
    {"imageExportMode", "None OneImagePerLayer OneImagePerLevel LayersAndLevels"},
    {"allowedRefs", "Any OnlySame OnlyTags OnlySpecificEntity"},
    {"editorDisplayPos", "Above Center Beneath"},
    {"editorLinkStyle", "ZigZag StraightArrow CurvedArrow ArrowsLine DashedLine"},
    {"editorDisplayMode",
     "Hidden ValueOnly NameAndValue EntityTile LevelTile Points PointStar PointPath PointPathLoop RadiusPx "
     "RadiusGrid ArrayCountWithLabel ArrayCountNoLabel RefLinkBetweenPivots RefLinkBetweenCenters"},
    {"textLanguageMode", "LangPython LangRuby LangJS LangLua LangC LangHaxe LangMarkdown LangJson LangXml LangLog"},
    {"worldLayout", "Free GridVania LinearHorizontal LinearVertical"},
}};

/// Ids, what is measured, and what everything in the levels is laid out by.
constexpr std::string_view fixed_names =
    "uid iid value jsonVersion appBuildId nextUid dummyWorldIid externalLevels externalRelPath externalFileChecksum "
    "layerDefUid defUid type isArray size pxWid pxHei embedAtlas cachedPixelData worldLayout";

void offer_definitions(FieldSpec& field, const Record& project) {
    field.type = FieldSpec::Type::reference;
    if (field.target == &kinds::tileset) field.label = "tileset";
    if (field.name == "autoSourceLayerDefUid") field.label = "source";
    const std::string_view layer_type = field.label == "source"                          ? "IntGrid"
                                        : field.name == "autoTilesKilledByOtherLayerUid" ? "Tiles"
                                                                                         : "";
    for (const Record& other : children_of(project, *field.target))
        if (layer_type.empty() || other.text("type") == layer_type)
            field.choices.push_back({other["uid"], std::string(other.text("identifier"))});
    field.is_read_only = field.is_read_only || field.choices.empty();
}

FieldSpec member_spec(const Record& project, const Property& blank) {
    using enum FieldSpec::Type;
    FieldSpec field = FieldSpec::like(blank);
    if (blank.value.is_null()) field.type = text;
    if (blank.value.number()) field.type = whole;
    if (is_color_member(blank.name)) field.type = color;
    field.is_optional = blank.value.is_null();
    field.is_read_only = names_include(fixed_names, blank.name);
    field.has_lines = blank.name == "doc" || blank.name == "tutorialDesc";
    for (const Range& range : number_ranges)
        if (names_include(range.names, blank.name))
            std::tie(field.type, field.least, field.most) = std::tie(range.type, range.least, range.most);
    for (const auto& [name, words] : known_words)
        if (name == blank.name)
            for (const std::string_view word : split(words, ' ')) field.choices.push_back({word});
    field.target = target_of(blank.name);
    if (field.target) offer_definitions(field, project);
    return field;
}

void bound_size(FieldSpec& field, const Record& type) {
    const bool is_width = field.name == "width";
    field.inherited = type[field.name];
    field.is_read_only = !type.flag(is_width ? "resizableX" : "resizableY");
    field.least = type.number(is_width ? "minWidth" : "minHeight", 1);
    field.most = type.number(is_width ? "maxWidth" : "maxHeight", most_pixels);
}

List whole_numbers(std::string_view text, std::string_view key) {
    const std::vector<int> numbers = numbers_in(text, std::ranges::count(text, ',') + 1);
    if (numbers.empty())
        refuse("bad-value", {}, fmt::format("{} takes whole numbers with commas between, not \"{}\"", key, text));
    return {numbers.begin(), numbers.end()};
}

/// Rows with `/` between: `.` is not tested, `*` is any value and `!*` none, `2` is that value and `!2` any other.
List parse_pattern(std::string_view text) {
    List pattern;
    for (const std::string_view row : split(text, '/')) {
        for (const std::string_view word : split(row, ' ')) {
            const std::string_view subject = word.substr(word.starts_with('!') ? 1 : 0);
            const std::optional<int> number = subject == "."   ? 0
                                              : subject == "*" ? Test::anything
                                                               : parse_number<int>(subject);
            if (!word.empty() && !number)
                refuse(
                    "bad-value", {}, fmt::format("\"{}\" cannot be part of a pattern", word),
                    R"(Write rows such as ". !1 . / . 1 . / . * .": a value, * for any, ! before either for its opposite, and . for no test.)");
            if (number) pattern.emplace_back(word.starts_with('!') ? -*number : *number);
        }
    }
    return pattern;
}

/// Values that stay keep their colours and tiles.
List enum_values(const Record& enumeration, std::string_view text) {
    List values;
    const std::span<const Value> old = items_of(enumeration["values"]);
    for (const std::string_view part : split(text, ',')) {
        require_identifier(trim(part));
        const auto known =
            std::ranges::find(old, Value(trim(part)), [](const Value& value) { return member_of(value, "id"); });
        const Color color = distinct_color(static_cast<std::uint32_t>(values.size()));
        const Properties fresh{{"id", trim(part)}, {"tileRect", {}}, {"color", color.r << 16 | color.g << 8 | color.b}};
        values.push_back(known != old.end() ? *known : Value(fresh));
    }
    return values;
}

/// `TILESET:ID` as the rectangle of that tile.
Properties tile_rectangle(const Record& project, std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::optional<int> id = parse_number<int>(text.substr(colon + 1));
    for (const Record& tileset : children_of(project, kinds::tileset)) {
        const auto [columns, rows, margin, spacing] = cutting_of(tileset);
        if (!same_name(tileset.text("identifier"), text.substr(0, colon)) || !id || *id < 0 ||
            *id >= Size{columns, rows}.area())
            continue;
        const int side = whole(tileset, "tileGridSize");
        return {{"tilesetUid", tileset["uid"]},
                {"x", margin + *id % columns * (side + spacing)},
                {"y", margin + *id / columns * (side + spacing)},
                {"w", side},
                {"h", side}};
    }
    refuse("bad-value", {},
           fmt::format("tile takes a tileset's name and one of its tiles, as in Art:12, not \"{}\"", text));
}

/// The tileset's `customData` with this for one tile.
List with_tile_data(const Record& tileset, int id, std::string_view text) {
    List entries(std::from_range, items_of(tileset["customData"]));
    std::erase_if(entries, [&](const Value& entry) { return member_of(entry, "tileId") == Value(id); });
    const auto later =
        std::ranges::find_if(entries, [&](const Value& entry) { return member_of(entry, "tileId").number() > id; });
    if (!text.empty()) entries.insert(later, Properties{{"tileId", id}, {"data", text}});
    return entries;
}

/// The tileset's `enumTags` with just these tiles for one value of its enum.
List with_tag(const Record& project, const Record& tileset, std::string_view tag, const List& ids) {
    const Record* source = definition(project, kinds::enumeration, tileset["tagsSourceEnumUid"]);
    const std::span<const Value> old = items_of(tileset["enumTags"]);
    List entries;
    std::vector<std::string> known;
    for (const Value& value : source ? items_of((*source)["values"]) : std::span<const Value>()) {
        const Value& id = member_of(value, "id");
        const auto entry =
            std::ranges::find(old, id, [](const Value& other) { return member_of(other, "enumValueId"); });
        const bool is_meant = known.emplace_back(spelled(id)) == tag;
        const Properties fresh{{"enumValueId", id}, {"tileIds", is_meant ? ids : List()}};
        entries.push_back(is_meant || entry == old.end() ? Value(fresh) : *entry);
    }
    if (!std::ranges::contains(known, tag))
        refuse("bad-value", {}, fmt::format("{} has no tag \"{}\"", title_of(tileset), tag),
               source ? fmt::format("Its tags are: {}.", listed(known, 60))
                      : "Set its tagsSourceEnumUid to an enum first.");
    return entries;
}

}  // namespace

std::vector<FieldSpec> LdtkDocument::fields_of(const Draft& draft, const Address& address) const {
    const Record project = project_in(draft);
    const Record& record = draft.at(address);
    const Kind* kind = &record.kind();
    std::vector<FieldSpec> fields;
    if (kind == &kinds::layer)
        fields.push_back(
            {.name = "name",
             .is_read_only = is_one_level_ || !definition(project, kinds::layer_def, record["layerDefUid"])});
    if (kind == &kinds::entity)
        for (const char* axis : {"x", "y"}) fields.push_back(member_spec(project, {axis, 0}));
    for (const Property& blank : form_of(*kind).blank) {
        if (!is_authored(*kind, blank.name)) continue;
        FieldSpec& field = fields.emplace_back(member_spec(project, blank));
        if (kind == &kinds::layer && (field.name.starts_with("pxOffset") || (is_one_level_ && field.target)))
            field.is_read_only = true;
        if (const Record* type = definition(project, kinds::entity_def, record["defUid"]);
            type && names_include("width height", field.name))
            bound_size(field, *type);
    }
    if (kind == &kinds::entity || kind == &kinds::level)
        for (const CustomField& field : CustomField::all_of(project, record)) fields.push_back(field.spec());
    for (const Property& own : record.fields())
        if (!stacked_cell(own.name) && !std::ranges::contains(fields, own.name, &FieldSpec::name))
            fields.emplace_back(FieldSpec::like(own)).is_read_only = true;
    // The project file has a copy of all these.
    if (is_one_level_ && address.is_root())
        for (FieldSpec& field : fields) field.is_read_only = true;
    return fields;
}

std::vector<std::string> LdtkDocument::shorthands(const Record& record) const {
    const Kind* kind = &record.kind();
    if (kind == &kinds::rule) return {"match", "tiles", "stamp"};
    if (kind == &kinds::enumeration) return {"names"};
    if (kind == &kinds::entity_def) return {"tile"};
    if (kind == &kinds::field_def || kind == &kinds::level_field) return {"default"};
    if (kind == &kinds::tileset) return {"data.ID", "tag.VALUE"};
    return record.field(first_tile) ? std::vector<std::string>{"stack.X,Y"} : std::vector<std::string>();
}

namespace {

void set_stack(Draft& draft, const Address& address, const Record& project, Cell cell, std::string_view text) {
    const Record record = draft.at(address);
    const std::vector<Tile> stack = parse_stack(text);
    const Record* tileset = tileset_of(project, record);
    const std::int64_t count = tileset ? Size{cutting_of(*tileset).columns, cutting_of(*tileset).rows}.area() : 0;
    if (stack.size() < 2 || std::ranges::any_of(stack, [&](Tile tile) { return tile.id() > count; }))
        refuse("bad-value", {},
               fmt::format(
                   "a stack takes two or more of the layer's {} tiles from the bottom, as in \"3 12x\", not \"{}\"",
                   count, text));
    if (!CellRect::at({}, cells_of(project, draft.at(address.parent()), record)).contains(cell))
        refuse("bad-value", {}, fmt::format("cell {},{} is outside the level", cell.x, cell.y));
    draft.set(address, stack_name(cell), spell_stack(stack, 1));
    Numbers cells = record.cells();
    cells.set(cell, stack.back().bits - 1 + whole(record, first_tile));
    draft.set_cells(address, cells);
}

}  // namespace

bool LdtkDocument::assign_shorthand(Draft& draft, const Address& address, std::string_view key,
                                    std::string_view text) const {
    const Record project = project_in(draft);
    const Record record = draft.at(address);
    const Kind* kind = &record.kind();
    const auto put = [&](std::string_view name, const Value& value) {
        const std::size_t start = draft.log().size();
        draft.set(address, name, value);
        if (draft.log().size() > start) follow(draft, Change(draft.log()[start]));
    };
    const std::optional<int> tile_id = key.starts_with("data.") ? parse_number<int>(key.substr(5)) : std::nullopt;
    if (kind == &kinds::rule && key == "match") {
        put("pattern", parse_pattern(text));
    } else if (kind == &kinds::rule && (key == "tiles" || key == "stamp")) {
        List choices_of_tiles;
        for (const Value& id : whole_numbers(text, key)) choices_of_tiles.emplace_back(List{id});
        put("tileRectsIds", key == "tiles" ? choices_of_tiles : List{Value(whole_numbers(text, key))});
        put("tileMode", key == "tiles" ? "Single" : "Stamp");
    } else if (kind == &kinds::enumeration && key == "names") {
        put("values", enum_values(record, text));
    } else if (kind == &kinds::entity_def && key == "tile") {
        put("tileRect", tile_rectangle(project, text));
    } else if ((kind == &kinds::field_def || kind == &kinds::level_field) && key == "default") {
        const CustomField field(project, record);
        put("defaultOverride", field.wrapped(require(field.item_spec().admit(text))));
    } else if (kind == &kinds::tileset && tile_id) {
        put("customData", with_tile_data(record, *tile_id, text));
    } else if (kind == &kinds::tileset && key.starts_with("tag.")) {
        put("enumTags", with_tag(project, record, key.substr(4), text.empty() ? List{} : whole_numbers(text, key)));
    } else if (const std::optional<Cell> cell = stacked_cell(key); cell && record.field(first_tile)) {
        set_stack(draft, address, project, *cell, text);
    } else {
        return false;
    }
    return true;
}

}  // namespace tw::ldtk
