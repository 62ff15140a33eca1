// The instructions that change layers, objects, rooms and any other record.
#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "runner.hpp"

namespace tw::scripting {

namespace {

bool switch_in(Text text) {
    if (!same_name(text, "on") && !same_name(text, "off")) refuse_argument("on or off", text);
    return same_name(text, "on");
}

Vec2 pair_in(Text text, Text pattern) {
    for (const char separator : {',', 'x', 'X'})
        if (const auto pair = parse_pair<Vec2, double>(text, separator)) return *pair;
    refuse_argument(pattern, text);
}

/// What comes before the last `count` numbers, which may have spaces after their commas, and those.
std::pair<Text, Text> split_off_numbers(Text text, int count) {
    std::size_t start = text.size();
    for (int i = 1; i < count && start != 0 && start != Text::npos; ++i) start = text.rfind(',', start - 1);
    if (start == Text::npos) return {{}, text};
    start = trim(text.substr(0, start)).find_last_of(" \t") + 1;
    return {trim(text.substr(0, start)), text.substr(start)};
}

/// The nearest record, from this one down, that takes a wanted kind. Rooms, layers and objects are not looked into.
Opening nearest_opening(const Draft& draft, const Address& from, const std::function<bool(const Kind&)>& is_wanted,
                        Text noun) {
    std::set<std::string> kinds;
    for (std::deque<Address> waiting{from}; !waiting.empty(); waiting.pop_front()) {
        const Address& address = waiting.front();
        const Schema& schema = draft.schema(address);
        for (Offer& offer : schema.offers(draft, address)) {
            if (is_wanted(*offer.kind)) return {address, std::move(offer)};
            kinds.emplace(offer.kind->name);
        }
        if (const std::optional<File> file = schema.linked_file(draft, address))
            if (const Result<Address> root = draft.open(*file); root && address == from) waiting.push_back(*root);
        for (const Record& child : draft.at(address).children())
            if (child.kind().part == Part::other || child.kind().part == Part::map) waiting.push_back(address / child);
    }
    refuse(
        "cannot-hold", {}, fmt::format("{} cannot have a {} added", where_is(draft, from), noun),
        kinds.empty() ? "It takes nothing." : fmt::format("It takes: {}.", listed({kinds.begin(), kinds.end()}, 40)));
}

/// The root of the file that the record stands for, or else the record.
Address beyond_link(const Draft& draft, const Address& address) {
    const std::optional<File> file = draft.schema(address).linked_file(draft, address);
    return file ? draft.open(*file).value_or(address) : address;
}

/// A tile of which nothing has been said has no record yet, but a step such as `tile:30` can mean nothing else.
std::optional<std::pair<Address, Addition>> implied_by(const Draft& draft, const Address& from, Text step) {
    const Address parent = beyond_link(draft, from);
    const std::vector<Text> parts = split(trim(step), ':');
    if (parts.size() != 2 || !parse_number<int>(parts[1])) return std::nullopt;
    for (const Offer& offer : draft.schema(parent).offers(draft, parent))
        if (const Kind& kind = *offer.kind; same_name(kind.name, parts[0]) && !kind.is_ordered &&
                                            kind.part != Part::tileset && kind.part != Part::room &&
                                            !kind.key.empty() && kind.key == kind.roles.name)
            return std::pair(parent, Addition{.kind = &kind, .name = std::string(parts[1])});
    return std::nullopt;
}

/// A record that stands for a file leaves to that file the fields that it does not know.
template <class T>
T here_or_in_link(const Draft& draft, const Address& address, const std::function<Result<T>(const Address&)>& change) {
    Result<T> done = change(address);
    if (!done && done.error().code == "unknown-field" && beyond_link(draft, address) != address)
        done = change(beyond_link(draft, address));
    return require(std::move(done));
}

}  // namespace

Address Runner::subject() const {
    if (subject_ == Subject::removed) refuse("bad-instruction", {}, "that was removed: choose something else first");
    if (subject_ == Subject::record) return record_;
    if (subject_ == Subject::file) return {};
    const Binding& binding = document_->binding();
    if (subject_ == Subject::room) return binding.rooms.at(*room());
    const auto bound = binding.layers.find(layer().id);
    if (bound == binding.layers.end() || !bound->second.record)
        refuse("cannot-hold", {}, fmt::format("in this kind of file, layer \"{}\" has nothing to set", layer().name));
    return *bound->second.record;
}

Scope Runner::scope() const {
    Scope scope{room_name_ ? room() : std::nullopt};
    // The layer that was chosen for painting says nothing of where objects go.
    const Result<LayerId> named = layer_name_ ? map().find_layer(*layer_name_, scope.room) : LayerId{};
    if (layer_name_ && (!named || subject_ == Subject::layer || !map().layer(*named)->cells()))
        scope.layer = layer_name_;
    return scope;
}

void Runner::take_up(Address address) {
    if (!added_.empty() && subject_ == Subject::record && added_.back() == record_ && !records().find(record_))
        added_.back() = address;
    const Binding& binding = document_->binding();
    if (const auto found = std::ranges::find(binding.rooms, address); found != binding.rooms.end())
        room_name_ = map().rooms[found - binding.rooms.begin()].name;
    if (records().at(address).kind().part == Part::layer)
        for (const auto& [id, bound] : binding.layers)
            if (bound.record == address) layer_name_ = map().layer(layer_hint_ = id)->name;
    record_ = std::move(address);
    subject_ = Subject::record;
}

void Runner::note_added(Address address) {
    take_up(address);
    added_.push_back(std::move(address));
}

void Runner::resize(Text text) {
    if (const std::optional<std::size_t> index = room())
        require(edit_.resize(Address(document_->binding().rooms.at(*index)), rectangle_in(text)));
    else
        require(edit_.resize(rectangle_in(text).moved(map().cells.origin())));
}

void Runner::add_layer(Text name) {
    if (!folded_layer_names_) {
        folded_layer_names_.emplace();
        for (const Layer& known : map().layers) folded_layer_names_->insert(fold_case(known.name));
    }
    if (name.empty() || !folded_layer_names_->insert(fold_case(name)).second)
        refuse_argument("a name that no layer has yet", name);
    layer_hint_ = require(edit_.add_tile_layer(std::string(name)));
    choose_layer(name);
}

void Runner::remove_layer(Text name) { require(edit_.remove_layer(require(map().find_layer(name, room())))); }

void Runner::move_layer(Text steps) {
    require(edit_.move_layer(layer().id, numbers_in(steps, 1, "a number of steps toward the front").front()));
}

void Runner::rename_layer(Text name) {
    LayerSettings settings = LayerSettings::of(layer());
    settings.name = name;
    require(edit_.set_settings(layer().id, std::move(settings)));
    choose_layer(name);
}

void Runner::set_visible(Text state) {
    LayerSettings settings = LayerSettings::of(layer());
    settings.visible = switch_in(state);
    require(edit_.set_settings(layer().id, std::move(settings)));
}

void Runner::set_opacity(Text text) {
    const auto opacity = parse_number<double>(text);
    if (!opacity) refuse_argument("a number from 0 to 1", text);
    LayerSettings settings = LayerSettings::of(layer());
    settings.opacity = *opacity;
    require(edit_.set_settings(layer().id, std::move(settings)));
}

void Runner::choose_object(Text id) { take_up(require(find_object(*document_, map(), id, scope()))); }

void Runner::select(Text path) {
    Address address = path.starts_with('/') ? Address{} : subject();
    for (const Text step : split(path, '/')) {
        Result<Address> next = find_record(records(), address, step);
        if (const auto implied = next ? std::nullopt : implied_by(records(), address, step))
            next = edit_.add(implied->first, implied->second);
        address = require(std::move(next));
    }
    take_up(std::move(address));
}

void Runner::add_object(Text text) {
    const auto [type, position] = split_off_numbers(text, 2);
    const Vec2 place = pair_in(position, "a type and then X,Y");
    const Opening opening = require(opening_for(*document_, map(), type, scope()));
    note_added(require(
        edit_.add(opening.parent, {.kind = opening.offer.kind, .type = opening.offer.type, .position = place})));
}

void Runner::add_room(Text text) {
    const auto [name, area] = split_off_numbers(text, 4);
    const std::vector<int> numbers = numbers_in(area, 4, "a name and then X,Y,WIDTH,HEIGHT");
    if (name.empty() || numbers[2] < 1 || numbers[3] < 1) refuse_argument("a name and then X,Y,WIDTH,HEIGHT", text);
    const Opening opening =
        nearest_opening(records(), {}, [](const Kind& kind) { return kind.part == Part::room; }, "room");
    note_added(
        require(edit_.add(opening.parent, {opening.offer.kind, opening.offer.type, std::string(name),
                                           to_vec2({numbers[0], numbers[1]}), to_vec2({numbers[2], numbers[3]})})));
}

void Runner::add(Text text) {
    const Text kind = text.substr(0, text.find_first_of(" \t"));
    const Text type = trim(text.substr(kind.size()));
    Opening opening =
        nearest_opening(records(), subject(), [&](const Kind& offered) { return same_name(offered.name, kind); }, kind);
    // Several kinds may go by one name, as Tiled's layers do.
    std::vector<std::string> types;
    for (Offer& offer : records().schema(opening.parent).offers(records(), opening.parent)) {
        if (!same_name(offer.kind->name, kind)) continue;
        if (offer.kind != opening.offer.kind || !types.empty()) types.push_back(offer.type);
        if (offer.type == type && !type.empty()) opening.offer = std::move(offer);
    }
    if (!types.empty() && !type.empty() && opening.offer.type != type && !opening.offer.any_type)
        refuse("unknown-type", {}, fmt::format("there is no {} of type \"{}\"", kind, type),
               fmt::format("The types are: {}, {}.", opening.offer.type, listed(types, 80)));
    note_added(require(
        edit_.add(opening.parent, {opening.offer.kind, type.empty() ? opening.offer.type : std::string(type)})));
}

void Runner::duplicate(Text path) {
    const Address original = subject();
    if (original.is_root()) refuse("bad-instruction", {}, "choose what to duplicate first");
    const Address parent = path.empty() ? original.parent() : require(find_record(records(), {}, path));
    note_added(require(edit_.add_copies(parent, {&records().at(original), 1})).front());
}

void Runner::remove(Text rest) {
    if (!rest.empty()) refuse_argument("nothing after remove, which takes what was last chosen", rest);
    require(edit_.remove(subject()));
    if (room_name_ && !map().find_room(*room_name_)) room_name_.reset();
    if (layer_name_ && !map().find_layer(*layer_name_)) layer_name_.reset();
    subject_ = Subject::removed;
}

void Runner::reorder(Text steps) {
    require(edit_.reorder(subject(), numbers_in(steps, 1, "a number of steps toward the end").front()));
}

void Runner::set(Text assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == Text::npos) refuse_argument("KEY=VALUE", assignment);
    const Address own = subject();
    const Address changed = here_or_in_link<Address>(records(), own, [&](const Address& address) {
        return edit_.assign(address, trim(assignment.substr(0, equals)), assignment.substr(equals + 1));
    });
    take_up(changed.file == own.file ? changed : own);
}

void Runner::unset(Text field) {
    here_or_in_link<void>(records(), subject(), [&](const Address& address) { return edit_.unset(address, field); });
}

void Runner::set_name(Text name) { take_up(require(edit_.rename(subject(), name))); }

void Runner::set_position(Text text) { require(edit_.set_position(subject(), pair_in(text, "X,Y"))); }

void Runner::set_size(Text text) {
    const Vec2 size = pair_in(text, "WIDTHxHEIGHT");
    const Address address = subject();
    if (!address.is_root() && records().at(address).kind().part != Part::room) {
        const bool is_tileset = records().at(address).kind().part == Part::tileset;
        require(edit_.set_size(is_tileset ? beyond_link(records(), address) : address, size));
        return;
    }
    // A map's size is given in cells, and a room's in pixels.
    const Size unit = address.is_root() ? Size{1, 1} : map().grid.cell;
    const CellRect keep{0, 0, floor_to_int(size.x / unit.width), floor_to_int(size.y / unit.height)};
    if (1.0 * keep.width * unit.width != size.x || 1.0 * keep.height * unit.height != size.y)
        refuse_argument(fmt::format("a size in whole cells of {}x{}", unit.width, unit.height), text);
    require(address.is_root() ? edit_.resize(keep.moved(map().cells.origin())) : edit_.resize(address, keep));
}

void Runner::set_rotation(Text text) {
    const auto degrees = parse_number<double>(text);
    if (!degrees) refuse_argument("degrees, clockwise", text);
    require(edit_.set_rotation(subject(), *degrees));
}

}  // namespace tw::scripting
