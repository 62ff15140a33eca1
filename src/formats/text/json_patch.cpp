#include "json_patch.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tw {

namespace {

/// The longest list or group that stays on one line.
constexpr std::size_t longest_inline = 130;

std::string_view leading_blanks(std::string_view line) { return line.substr(0, line.find_first_not_of(" \t")); }

}  // namespace

JsonLayout JsonLayout::of(const JsonFile& file) {
    const std::string_view text = trim(file.text().utf8);
    const std::optional<std::string_view> line_end = first_line_end(text);
    if (!line_end) return {{}, {}};
    return {*line_end, leading_blanks(text.substr(text.find(*line_end) + line_end->size()))};
}

std::string JsonLayout::spell_lines(const std::vector<std::string>& lines, std::string_view margin) const {
    if (lines.empty() || is_one_line()) return fmt::format("[{}]", fmt::join(lines, ","));
    const std::string between = fmt::format(",{}{}{}", line_end, margin, indent);
    return fmt::format("[{}{}{}{}]", between.substr(1), fmt::join(lines, between), line_end, margin);
}

std::string JsonLayout::spell(const Value& value, std::string_view margin) const {
    const auto* list = value.get<List>();
    const auto* group = value.get<Properties>();
    if (list ? std::ranges::all_of(*list, [](const Value& item) { return item.number().has_value(); })
             : !group || group->empty())
        return to_json(value);

    const std::string inner = std::string(margin).append(indent);
    std::vector<std::string> items;
    if (list)
        for (const Value& item : *list) items.push_back(spell(item, inner));
    else
        for (const auto& [name, member, type] : *group) {
            const auto lines = [&] {
                return *member.get<List>() |
                       std::views::transform([](const Value& line) { return *line.get<std::string>(); }) |
                       std::ranges::to<std::vector>();
            };
            items.push_back(json_string(name) + (is_one_line() ? ":" : ": ") +
                            (type == json_lines ? spell_lines(lines(), inner) : spell(member, inner)));
        }

    std::size_t length = 0;
    for (const std::string& item : items) length += item.contains('\n') ? longest_inline + 1 : item.size() + 2;
    std::string text = spell_lines(items, margin);
    if (!is_one_line() && length <= longest_inline)
        text = list && items.size() == 1 ? fmt::format("[{}]", items.front())
                                         : fmt::format("[ {} ]", fmt::join(items, ", "));
    if (group) {
        text.front() = '{';
        text.back() = '}';
    }
    return text;
}

std::string_view JsonPatcher::margin_of(Json value) const {
    if (layout_.is_one_line()) return {};
    const std::string_view before = splicer_.source().substr(0, value.offset());
    return leading_blanks(before.substr(before.find_last_of("\r\n") + 1));
}

std::string JsonPatcher::spell_item(Json array, const Value& item) const {
    return layout_.spell(item, std::string(margin_of(array)).append(layout_.indent));
}

void JsonPatcher::patch(Json source, const Value& before, const Value& after) {
    if (before == after) return;
    if (source.is_object() && before.get<Properties>() && after.get<Properties>())
        return patch_members(source, *before.get<Properties>(), *after.get<Properties>());
    const auto* old = before.get<List>();
    const auto* now = after.get<List>();
    if (!source.is_array() || !old || !now || old->size() != now->size() || source.size() != now->size())
        return splicer_.replace(source.span(), layout_.spell(after, margin_of(source)));
    for (std::size_t index = 0; const Json item : source) {
        patch(item, (*old)[index], (*now)[index]);
        ++index;
    }
}

void JsonPatcher::patch_members(Json object, const Properties& before, const Properties& after) {
    static const Value absent;
    std::vector<MemberChange> changes;
    for (const Property& member : after) {
        const Value* old = find(before, member.name);
        if (old && *old == member.value) continue;
        if (const Json own = object[member.name]; !own.is_missing())
            patch(own, old ? *old : absent, member.value);
        else
            changes.push_back({member.name, spell_item(object, member.value)});
    }
    for (const Property& member : before)
        if (!find(after, member.name)) changes.push_back({member.name, std::nullopt});
    set_members(splicer_, object, changes);
}

void JsonPatcher::set_lines(Json array, const std::vector<std::string>& items) {
    if (array.is_array() && array.at(1)) return set_items(splicer_, array, items);
    splicer_.take(array.span());
    splicer_.replace(array.span(), layout_.spell_lines(items, margin_of(array)));
}

}  // namespace tw
