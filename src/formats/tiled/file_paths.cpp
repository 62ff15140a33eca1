#include "file_paths.hpp"

#include "custom_values.hpp"
#include "kinds.hpp"

namespace tw::tiled {

void change_paths(Draft& draft, const Address& address, const PathChange& change) {
    const auto changed = [&](const Value& path) {
        return path.get<std::string>() ? Value(change(*path.get<std::string>())) : path;
    };
    walk(Record(draft.at(address)), address, [&](const Record& record, const Address& at) {
        const Form& form = form_of(record.kind());
        for (const Property& field : record.fields()) {
            const Attribute* attribute = is_custom(field.name) ? nullptr : form.attribute(field.name);
            if ((attribute && attribute->type == FieldSpec::Type::file) || !link_named_by(field.name).empty())
                draft.set(at, field.name, changed(field.value));
            else if (is_custom(field.name) &&
                     (!field.type.empty() || field.value.get<List>() || field.value.get<Properties>()))
                draft.set(at, with_values_changed(field, "file", changed));
        }
        return true;
    });
}

Record with_paths_changed(const Record& record, const PathChange& change) {
    Draft draft = loose_draft(record);
    change_paths(draft, {}, change);
    return draft.at({});
}

Draft loose_draft(const Record& root) {
    static const Schema plain;
    return {plain, root};
}

}  // namespace tw::tiled
