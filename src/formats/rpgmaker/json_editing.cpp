// Changes MV's and MZ's JSON by splicing each difference into the text.
#include <algorithm>
#include <map>

#include "../text/json_splice.hpp"
#include "value_pairs.hpp"

namespace tw::rpg {

namespace {

std::vector<std::string> number_texts(const Table& table) {
    std::vector<std::string> texts;
    texts.reserve(table.values.size());
    for (const std::uint32_t value : table.values) texts.push_back(std::to_string(static_cast<int>(value)));
    return texts;
}

std::string bracketed(char open, const std::vector<std::string>& items, char close) {
    std::string text(1, open);
    for (const std::string& item : items) text.append(text.size() > 1 ? "," : "").append(item);
    return text + close;
}

class JsonEditor {
public:
    JsonEditor(const JsonFile& json, const File& file) : file_(&file), splicer_(json.text().utf8) {}

    std::string result() const { return splicer_.result(); }

    void change(Json old, const Value* before, const Value& after) {
        if (before && *before == after) return;
        if (const auto table = unpacked(after); table && old.is_array())
            change_table(old, *table);
        else if (before && entries_in(*before) && entries_in(after) && old.is_array())
            change_entries(old, differing_members(*entries_in(*before), *entries_in(after)));
        else if (before && before->get<List>() && after.get<List>() && old.is_array() &&
                 old.size() == before->get<List>()->size())
            change_items(old, *before->get<List>(), *after.get<List>());
        else if (before && before->get<Properties>() && after.get<Properties>() && old.is_object())
            change_members(old, differing_members(*before->get<Properties>(), *after.get<Properties>()));
        else
            splicer_.replace(old.span(), spell_json(after));
    }

private:
    void change_table(Json old, const Table& table) {
        if (old.size() != table.values.size()) {
            set_items(splicer_, old, number_texts(table));
            return;
        }
        auto next = table.values.begin();
        for (const Json item : old)
            if (const auto value = static_cast<int>(*next++); item.integer_or(0) != value)
                splicer_.replace(item.span(), std::to_string(value));
    }

    static std::vector<Json> items_of(Json array) {
        std::vector<Json> items;
        for (const Json item : array) items.push_back(item);
        return items;
    }

    void change_entries(Json old, const std::vector<MemberPair>& changes) {
        const std::vector<Json> kept = items_of(old);
        std::vector<std::string> texts(length_after(kept.size(), changes, *file_), "null");
        for (const auto& [name, was, now] : changes) {
            const std::size_t key = key_of(name);
            if (key < kept.size())
                change(kept[key], was, now ? *now : Value());
            else if (now)
                texts[key] = spell_json(*now);
        }
        if (texts.size() == kept.size()) return;
        for (std::size_t i = 0; i < std::min(kept.size(), texts.size()); ++i) texts[i] = splicer_.take(kept[i].span());
        // The editor writes a list with no entries as `[]` across two lines, and any other with an entry to a line.
        if (kept.empty() && old.source().contains('\n'))
            for (std::string& text : texts) text.insert(0, splicer_.line_end());
        set_items(splicer_, old, texts);
    }

    void change_items(Json old, const List& before, const List& after) {
        const std::vector<Json> kept = items_of(old);
        const auto twins = paired_items(before, after);
        bool is_in_place = before.size() == after.size();
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (const auto twin = twins[i]) change(kept[*twin], &before[*twin], after[i]);
            is_in_place = is_in_place && twins[i] == i;
        }
        if (is_in_place) return;
        std::vector<std::string> texts;
        texts.reserve(after.size());
        for (std::size_t i = 0; i < after.size(); ++i) {
            const std::optional<std::size_t> twin = twins[i];
            texts.push_back(twin ? splicer_.take(kept[*twin].span()) : spell_json(after[i]));
        }
        set_items(splicer_, old, texts);
    }

    void change_members(Json old, const std::vector<MemberPair>& changes) {
        std::vector<MemberChange> comings_and_goings;
        for (const auto& [name, was, now] : changes) {
            if (const Json member = old[name]; now && !member.is_missing())
                change(member, was, *now);
            else
                comings_and_goings.push_back({std::string(name), now ? std::optional(spell_json(*now)) : std::nullopt});
        }
        set_members(splicer_, old, comings_and_goings);
    }

    const File* file_;
    Splicer splicer_;
};

}  // namespace

std::string spell_json(const Value& value) {
    if (const auto table = unpacked(value)) return bracketed('[', number_texts(*table), ']');
    std::vector<std::string> texts;
    if (const Properties* entries = entries_in(value)) {
        for (const Property& entry : *entries) {
            texts.resize(std::max<std::size_t>(texts.size(), key_of(entry.name) + 1), "null");
            texts[key_of(entry.name)] = spell_json(entry.value);
        }
        return bracketed('[', texts, ']');
    }
    if (!value.get<Properties>()) return to_json(value);
    for (const Property& member : *value.get<Properties>())
        texts.push_back(json_string(member.name) + ':' + spell_json(member.value));
    return bracketed('{', texts, '}');
}

std::string write_json(const JsonFile& json, const File& file, const Value& before, const Value& after) {
    JsonEditor editor(json, file);
    editor.change(json.root(), &before, after);
    return encode_text({editor.result(), json.text().encoding});
}

}  // namespace tw::rpg
