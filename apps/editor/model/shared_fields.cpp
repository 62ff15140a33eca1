#include "shared_fields.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include <tilewright/world/moving.hpp>

namespace tw::editor {

std::vector<SharedField> shared_fields(const Draft& records, std::span<const Address> addresses) {
    std::vector<SharedField> shared;
    // Asking the schema is slow, so of very many only one of each type is asked.
    constexpr std::size_t most_asked = 200;
    std::set<std::pair<const Kind*, std::string_view>> types;
    for (const Address& address : addresses) {
        const Record& record = records.at(address);
        const bool is_new_type = types.emplace(&record.kind(), record.text(record.kind().roles.type)).second;
        const bool is_asked = is_new_type || addresses.size() <= most_asked;
        const std::vector<FieldSpec> specs =
            is_asked ? records.schema(address).fields_of(records, address) : std::vector<FieldSpec>{};
        if (&address == addresses.data())
            for (const FieldSpec& spec : specs) shared.push_back({spec, value_or_inherited(record, spec), true});
        for (auto field = shared.begin(); field != shared.end();) {
            const auto own = std::ranges::find(specs, field->spec.name, &FieldSpec::name);
            const bool has_it =
                is_asked ? own != specs.end() : record.field(field->spec.name) || !field->spec.inherited.is_null();
            if (!has_it) {
                field = shared.erase(field);
                continue;
            }
            if (field->value && value_or_inherited(record, is_asked ? *own : field->spec) != *field->value)
                field->value.reset();
            field->is_inherited = field->is_inherited && !record.field(field->spec.name);
            ++field;
        }
    }
    if (addresses.empty()) return shared;
    const Kind& kind = records.at(addresses.front()).kind();
    const std::array first{kind.roles.name, kind.roles.type,  kind.roles.x,
                           kind.roles.y,    kind.roles.width, kind.roles.height};
    std::erase_if(shared, [&](const SharedField& field) {
        return names_include(kind.counters, field.spec.name) || names_include(kind.view_state, field.spec.name);
    });
    std::ranges::stable_sort(shared, {}, [&](const SharedField& field) {
        return std::tuple(field.group(), field.spec.is_read_only,
                          std::ranges::find(first, field.spec.name) - first.begin());
    });
    return shared;
}

std::string caption_of(const Draft& records, const Address& address) {
    const Record& record = records.at(address);
    std::string title = title_of(record);
    constexpr std::size_t longest_key = 12;  // A longer one, such as a UUID, tells a person nothing.
    if (const std::string key = " " + record.key();
        key.size() > longest_key + 1 && title.ends_with(key) && record.kind().part == Part::object)
        title.resize(title.size() - key.size());
    if (address.is_root() || title != record.kind().name || record.kind().is_single) return title;
    const std::span<const Record> siblings = records.at(address.parent()).children();
    return title + " " + std::to_string(1 + std::count_if(siblings.data(), &record, [&](const Record& other) {
                                            return &other.kind() == &record.kind();
                                        }));
}

Result<> change_chosen(Session& session, std::string name,
                       const std::function<Result<Address>(Edit&, const Address&)>& work, std::string_view gesture) {
    std::vector<Address> chosen = session.chosen();
    const auto change_all = [&](Edit& edit, Draft& /*draft*/) {
        for (Address& address : chosen) address = require(work(edit, address));
    };
    return session.revise(std::move(name), change_all, gesture).transform([&] {
        std::erase_if(chosen, [&](const Address& address) { return !session.records().find(address); });
        session.choose(std::move(chosen));
    });
}

}  // namespace tw::editor
