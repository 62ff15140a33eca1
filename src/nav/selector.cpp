#include <tilewright/nav/selector.hpp>

#include <array>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

namespace tw {

namespace {

constexpr std::array<std::pair<std::string_view, std::string Selector::*>, 5> text_conditions{
    {{"layer", &Selector::layer},
     {"tile", &Selector::tile},
     {"value", &Selector::value},
     {"property", &Selector::property},
     {"type", &Selector::type}}};

}  // namespace

Result<Selector> parse_selector(std::string_view text) {
    const auto refusal = [&](std::string_view why) {
        return fail("bad-selector", {}, fmt::format("\"{}\" {}", text, why),
                    "Write layer:NAME, tile:ID, tile:5-9, value:N, value:NAME, flag:0 to flag:7, property:NAME,\n"
                    "property:NAME=VALUE or type:CLASS. Join conditions with commas: layer:ground,tile:3.");
    };
    Selector selector;
    std::string* last = nullptr;
    for (const std::string_view part : split(text, ',')) {
        const std::size_t colon = part.find(':');
        const std::string key = colon == std::string_view::npos ? "" : fold_case(trim(part.substr(0, colon)));
        const std::string_view given = trim(part.substr(colon + 1));
        const auto* const condition =
            std::ranges::find_if(text_conditions, [&](const auto& entry) { return entry.first == key; });
        if (key == "flag") {
            if (selector.flag) return refusal("names two flags; give each in a rule of its own");
            selector.flag = parse_number<int>(given);
            if (!selector.flag || *selector.flag < 0 || *selector.flag > 7) return refusal("names no flag from 0 to 7");
            last = nullptr;
        } else if (condition != text_conditions.end()) {
            last = &(selector.*condition->second);
            if (!last->empty()) return refusal(fmt::format("has {}: twice; give each in a rule of its own", key));
            if (given.empty()) return refusal(fmt::format("has nothing after {}:", key));
            *last = given;
        } else if (last == &selector.layer || last == &selector.property) {
            // A name may itself hold a comma.
            last->append(",").append(part);
        } else {
            return refusal("does not say which cells are meant");
        }
    }
    if (selector == Selector{}) return refusal("does not say which cells are meant");
    return selector;
}

std::string to_string(const Selector& selector) {
    std::string text;
    for (const auto& [key, member] : text_conditions)
        if (!(selector.*member).empty()) text += fmt::format(",{}:{}", key, selector.*member);
    if (selector.flag) text += fmt::format(",flag:{}", *selector.flag);
    return text.empty() ? text : text.substr(1);
}

}  // namespace tw
