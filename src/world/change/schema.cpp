#include <tilewright/world/schema.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>
#include <tilewright/world/statement.hpp>

namespace tw {

namespace {

std::optional<Value> as_flag(const Value& value) {
    if (value.get<bool>()) return value;
    const std::string word = fold_case(trim(spelled(value)));
    if (names_include("true on yes 1", word)) return true;
    if (names_include("false off no 0", word)) return false;
    return std::nullopt;
}

std::optional<Value> as_number(const Value& value, bool whole) {
    if (value.get<std::int64_t>()) return value;
    const auto* text = value.get<std::string>();
    const std::optional<double> number = text ? parse_number<double>(*text) : value.number();
    if (!number || !std::isfinite(*number)) return std::nullopt;
    Value plain = plain_number(*number);
    if (whole && !plain.get<std::int64_t>()) return std::nullopt;
    return plain;
}

std::optional<Value> converted(const FieldSpec& field, const Value& value) {
    using enum FieldSpec::Type;
    const bool is_plain = !value.get<List>() && !value.get<Properties>() && !value.is_null();
    if (field.type == tree) return value;
    if (!is_plain) return std::nullopt;
    if (field.type == flag) return as_flag(value);
    if (field.type == whole || field.type == real) return as_number(value, field.type == whole);
    if (field.type == reference && field.target && !field.target->id_space.empty()) return as_number(value, true);
    if (field.type != color) return spelled(value);
    if (value.get<Color>()) return value;
    if (const auto parsed = parse_color(trim(spelled(value)))) return *parsed;
    return std::nullopt;
}

std::string expectation(const FieldSpec& field) {
    using enum FieldSpec::Type;
    if (field.type == flag) return "true or false";
    if (field.type == color) return "a colour such as #40a0ff";
    if (field.type == reference) return fmt::format("the id of a {}", field.target ? field.target->name : "record");
    if (field.type != whole && field.type != real) return "text";
    std::string words = field.type == whole ? "a whole number" : "a number";
    if (field.least && field.most) return words + fmt::format(" from {} to {}", *field.least, *field.most);
    if (field.least) return words + fmt::format(" of at least {}", *field.least);
    return field.most ? words + fmt::format(" of at most {}", *field.most) : words;
}

[[noreturn]] void refuse_to_hold(std::string message) {
    refuse("cannot-hold", {}, std::move(message), "Convert the map to TMX and edit that.");
}

}  // namespace

FieldSpec FieldSpec::like(const Property& property) {
    const Value& value = property.value;
    const Type type = value.get<bool>()          ? Type::flag
                      : value.number()           ? Type::real
                      : value.get<std::string>() ? Type::text
                      : value.get<Color>()       ? Type::color
                                                 : Type::tree;
    return {.name = property.name,
            .type = type,
            .stored_type = property.type,
            .has_lines = type == Type::text && value.get<std::string>()->contains('\n')};
}

Result<Value> FieldSpec::admit(const Value& value) const {
    const std::string given = spelled(value);
    const auto wrong = [&](const std::string& expected, std::string remedy = {}) {
        return fail("bad-value", {}, fmt::format("{} takes {}, not \"{}\"", title(), expected, given),
                    std::move(remedy));
    };
    std::vector<std::string> names;
    for (const Choice& choice : choices) {
        if (spelled(choice.value) == given) return choice.value;
        names.push_back(choice.label.empty() ? spelled(choice.value) : choice.label);
    }
    for (std::size_t i = 0; i < names.size(); ++i)
        if (same_name(names[i], given)) return choices[i].value;
    if (!choices.empty() && !is_open)
        return wrong("one of its choices", fmt::format("They are: {}.", listed(names, 60)));

    std::optional<Value> typed = converted(*this, value);
    const std::optional<double> number = typed ? typed->number() : std::nullopt;
    if (!typed || (number && (*number < least.value_or(*number) || *number > most.value_or(*number))))
        return wrong(expectation(*this));
    return *std::move(typed);
}

std::vector<FieldSpec> Schema::fields_of(const Draft& draft, const Address& address) const {
    const Record& record = draft.at(address);
    std::vector<FieldSpec> fields;
    for (const Property& property : record.fields()) {
        FieldSpec& field = fields.emplace_back(FieldSpec::like(property));
        field.is_read_only = field.name == record.kind().key && field.name != record.kind().roles.name;
    }
    return fields;
}

std::optional<FieldSpec> Schema::new_field(const Draft& /*draft*/, const Address& /*address*/,
                                           const Property& /*wanted*/) const {
    return std::nullopt;
}

bool Schema::assign_shorthand(Draft& /*draft*/, const Address& /*address*/, std::string_view /*key*/,
                              std::string_view /*text*/) const {
    return false;
}

std::vector<std::string> Schema::shorthands(const Record& /*record*/) const { return {}; }

Value Schema::parse_tree(std::string_view /*text*/) const {
    refuse("bad-value", {}, "a list or a group of values cannot be given as text here");
}

std::string Schema::spell(const Record& /*record*/, std::uint32_t number) const { return std::to_string(number); }

std::optional<File> Schema::linked_file(const Draft& /*draft*/, const Address& /*address*/) const {
    return std::nullopt;
}

std::vector<Offer> Schema::offers(const Draft& /*draft*/, const Address& /*parent*/) const { return {}; }

bool Schema::takes(const Draft& draft, const Address& parent, const Kind& kind) const {
    return std::ranges::any_of(offers(draft, parent), [&](const Offer& offer) { return offer.kind == &kind; });
}

Address Schema::add(Draft& draft, const Address& parent, const Addition& addition) const {
    Record record(*addition.kind);
    if (!addition.type.empty()) record.set(addition.kind->roles.type, addition.type);
    return draft.insert(parent, record);
}

std::vector<Address> Schema::add_copies(Draft& draft, const Address& parent, std::span<const Record> copies) const {
    std::vector<Address> added;
    for (Record copy : copies) {
        const Kind& kind = copy.kind();
        const std::string name = spelled(copy[kind.key]);
        if (!kind.key.empty() && kind.key != kind.roles.name && draft.at(parent).child(kind, name))
            refuse("cannot-hold", {}, fmt::format("there is already a {} {}", kind.name, name));
        for (int number = 2; !kind.key.empty() && draft.at(parent).child(kind, spelled(copy[kind.key])); ++number)
            copy.set(kind.key, fmt::format("{}-{}", name, number));
        added.push_back(draft.insert(parent, copy));
    }
    return added;
}

void Schema::follow(Draft& /*draft*/, const Change& /*change*/) const {}

std::optional<Size> Schema::size_of(const Record& /*record*/) const { return std::nullopt; }

void Schema::resize(Draft& draft, const Address& address, CellRect /*keep*/) const {
    refuse_to_hold(fmt::format("a {} of this kind of file cannot be resized", draft.at(address).kind().name));
}

void Schema::set_traits(Draft& /*draft*/, const Map& /*map*/, std::span<const Tile> /*tiles*/,
                        const Traits& /*traits*/) const {
    refuse_to_hold("this kind of file cannot have the flags of its tiles changed");
}

Address Schema::adopt_tileset(Draft& /*draft*/, const Tileset& /*tileset*/) const {
    refuse_to_hold("this kind of file cannot have a tileset added");
}

Address Schema::revise_tileset(Draft& /*draft*/, const Map& /*map*/, std::size_t /*index*/,
                               const Tileset& /*wanted*/) const {
    refuse_to_hold("this kind of file cannot have its tilesets changed");
}

std::vector<Statement> Schema::statements(const Draft& /*draft*/, const Address& /*address*/,
                                          std::string_view /*field*/) const {
    return {};
}

List Schema::restate(std::span<const Value> /*items*/, const Statement& /*wanted*/) const {
    refuse("cannot-hold", {}, "this kind of file has no lists of commands");
}

void Schema::align(std::span<Draft> /*versions*/) const {}

std::uint32_t Schema::essence(const Record& /*record*/, std::uint32_t number) const { return number; }

void Schema::mend(Draft& /*merged*/, const Record& /*base*/, const Record& /*ours*/, const Record& /*theirs*/) const {}

}  // namespace tw
