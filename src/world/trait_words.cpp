#include <tilewright/world/trait_words.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <unordered_map>

#include <tilewright/core/text.hpp>

namespace tw {

namespace {

enum class TraitForm { flag, opposite_flag, number, sides };

/// One way to write one member of Traits.
struct TraitWord {
    std::string_view name;     ///< What Tilewright writes. Empty if it only reads this form.
    std::string_view aliases;  ///< As `plain_word` gives them, each between spaces.
    TraitForm form;
    unsigned (*get)(const Traits& traits);
    void (*put)(Traits& traits, unsigned value);
};

template <auto Member>
constexpr TraitWord member_word(std::string_view name, std::string_view aliases, TraitForm form = TraitForm::flag) {
    using Type = std::remove_cvref_t<decltype(Traits{}.*Member)>;
    return {name, aliases, form, [](const Traits& traits) -> unsigned { return traits.*Member; },
            [](Traits& traits, unsigned value) {
                traits.*Member = static_cast<Type>(std::min<unsigned>(value, std::numeric_limits<Type>::max()));
            }};
}

unsigned solid_of(const Traits& traits) { return traits.blocked == side::all; }
void add_solid(Traits& traits, unsigned solid) { traits.blocked = solid ? side::all : 0; }

/// Later entries win, so `blocked_sides` refines `solid`.
constexpr std::array trait_words{
    TraitWord{"", " walkable passable ", TraitForm::opposite_flag, solid_of, add_solid},
    TraitWord{"solid",
              " solid collides collide collision collidable collider blocked blocking block blocks wall obstacle "
              "impassable unwalkable ",
              TraitForm::flag, solid_of, add_solid},
    member_word<&Traits::blocked>("blocked_sides", " blockedsides ", TraitForm::sides),
    member_word<&Traits::platform>("platform", " platform oneway onewayplatform jumpthrough jumpthru semisolid "),
    member_word<&Traits::ladder>("ladder", " ladder climbable "),
    member_word<&Traits::bush>("bush", " bush "),
    member_word<&Traits::counter>("counter", " counter "),
    member_word<&Traits::damage>("damage", " damage hazard deadly spikes "),
    member_word<&Traits::see_through>("see_through", " seethrough "),
    member_word<&Traits::blocks_boat>("blocks_boat", " blocksboat "),
    member_word<&Traits::blocks_ship>("blocks_ship", " blocksship "),
    member_word<&Traits::blocks_landing>("blocks_landing", " blockslanding "),
    member_word<&Traits::flags>("flags", " flags ", TraitForm::number),
    member_word<&Traits::surface>("terrain_tag", " terraintag ", TraitForm::number),
    member_word<&Traits::pass>("draw_pass", " drawpass ", TraitForm::number),
    member_word<&Traits::sort_rows>("sort_rows", " sortrows ", TraitForm::number),
};

constexpr std::array<std::pair<std::string_view, std::uint8_t>, 4> trait_side_names{
    {{"up", side::up}, {"down", side::down}, {"left", side::left}, {"right", side::right}}};

const TraitWord* trait_word(std::string_view name) {
    // Tilesets have thousands of properties, and each is looked up.
    static const auto by_alias = [] {
        std::unordered_map<std::string_view, const TraitWord*> words;
        for (const TraitWord& word : trait_words)
            for (const std::string_view alias : split(trim(word.aliases), ' ')) words.emplace(alias, &word);
        return words;
    }();
    const auto found = by_alias.find(trim(plain_word(name)));
    return found == by_alias.end() ? nullptr : found->second;
}

/// Old maps hold only text, so "true" and "1" count too. Nothing if the value is of no use to this form.
std::optional<unsigned> trait_value(TraitForm form, const Value& value) {
    const auto* text = value.get<std::string>();
    if (form == TraitForm::sides) return text ? std::optional<unsigned>(sides_named(*text)) : std::nullopt;
    std::optional<double> number = text ? parse_number<double>(*text) : value.number();
    if (const auto* flag = value.get<bool>()) number = *flag;
    if (text && (same_name(*text, "true") || same_name(*text, "yes"))) number = 1;
    if (text && (same_name(*text, "false") || same_name(*text, "no"))) number = 0;
    if (!number) return std::nullopt;
    if (form == TraitForm::number) return static_cast<unsigned>(std::clamp(*number, 0.0, 65535.0));
    return (*number != 0) == (form == TraitForm::flag);
}

/// In the type of the value that it replaces, if any.
Value written_trait(TraitForm form, unsigned value, const Value& old) {
    if (form == TraitForm::number) return value;
    if (form == TraitForm::sides) {
        std::string sides;
        for (const auto& [name, bit] : trait_side_names)
            if (value & bit) sides.append(sides.empty() ? "" : ",").append(name);
        return sides;
    }
    const bool flag = (value != 0) == (form == TraitForm::flag);
    const auto* text = old.get<std::string>();
    if (text && parse_number<double>(*text)) return flag ? "1" : "0";
    if (text) return flag ? "true" : "false";
    return old.number() ? Value(static_cast<int>(flag)) : Value(flag);
}

}  // namespace

std::string plain_word(std::string_view name) {
    std::string word = " ";
    for (const char c : name)
        if (c != '_' && c != '-' && c != ' ') word += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if (word.starts_with(" is")) word.erase(1, 2);
    return word + ' ';
}

std::uint8_t sides_named(std::string_view text) {
    std::uint8_t sides = 0;
    for (const auto& [name, bit] : trait_side_names)
        if (fold_case(text).contains(name)) sides |= bit;
    return sides;
}

Traits read_traits(std::string_view class_name, const Properties& properties) {
    Traits traits;
    if (const TraitWord* word = class_name.empty() ? nullptr : trait_word(class_name);
        word && word->form == TraitForm::flag)
        word->put(traits, 1);
    std::array<std::optional<unsigned>, trait_words.size()> values;
    for (const Property& property : properties)
        if (const TraitWord* word = trait_word(property.name))
            if (const auto value = trait_value(word->form, property.value)) values[word - trait_words.data()] = value;
    for (std::size_t i = 0; i < values.size(); ++i)
        if (values[i]) trait_words[i].put(traits, *values[i]);
    return traits;
}

Properties with_traits(std::string_view class_name, Properties properties, const Traits& wanted,
                       const Properties& inherited) {
    const auto in_effect = [&] {
        Properties all = properties;
        for (const Property& property : inherited)
            if (!find(properties, property.name)) all.push_back(property);
        return read_traits(class_name, all);
    };
    const Traits before = in_effect();
    const auto outdated = [&](const Property& property) {
        const TraitWord* word = trait_word(property.name);
        return word && word->get(before) != word->get(wanted) && trait_value(word->form, property.value) ? word
                                                                                                         : nullptr;
    };
    // What Tilewright itself would have added goes again, so that taking an edit back restores the file.
    std::erase_if(properties, [&](const Property& property) {
        const TraitWord* word = outdated(property);
        return word && property.name == word->name && (word->form == TraitForm::sides || word->get(wanted) == 0);
    });
    for (Property& property : properties)
        if (const TraitWord* word = outdated(property))
            property.value = written_trait(word->form, word->get(wanted), property.value);
    for (const Property& property : inherited)
        if (const TraitWord* word = outdated(property); word && word->get(in_effect()) != word->get(wanted))
            set(properties, property.name, written_trait(word->form, word->get(wanted), property.value));
    for (const TraitWord& word : trait_words)
        if (!word.name.empty() && word.get(in_effect()) != word.get(wanted))
            set(properties, word.name, written_trait(word.form, word.get(wanted), {}));
    return properties;
}

bool names_any_spawn(std::string_view name) {
    return std::string_view(" spawn spawnpoint ").contains(plain_word(name));
}

bool names_a_spawn(std::string_view name) {
    constexpr std::string_view words = " spawn spawnpoint player playerspawn playerstart start startpoint hero ";
    return words.contains(plain_word(name));
}

}  // namespace tw
