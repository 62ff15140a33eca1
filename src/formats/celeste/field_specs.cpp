#include "field_specs.hpp"

#include <algorithm>

#include <tilewright/core/text.hpp>

namespace tw::celeste {

namespace {

Value typed_word(std::string_view word) {
    if (word.starts_with('\'')) return word.substr(1);
    if (word == "true" || word == "false") return word == "true";
    const std::optional<double> number = parse_number<double>(word);
    return number ? plain_number(*number) : Value(word);
}

}  // namespace

std::vector<KnownField> field_specs(std::string_view words) {
    std::vector<KnownField> known;
    for (const std::string_view word : split(words, ' ')) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos) continue;
        const std::vector<std::string_view> values = split(word.substr(equals + 1), '|');
        const Property first{std::string(word.substr(0, equals)), typed_word(values.front())};
        FieldSpec& spec = known.emplace_back(FieldSpec::like(first), first.value).spec;
        spec.is_open = true;
        if (values.size() > 1)
            for (const std::string_view value : values) spec.choices.push_back({typed_word(value)});
    }
    return known;
}

Properties usual_fields(std::string_view words) {
    Properties fields;
    for (KnownField& known : field_specs(words)) fields.push_back({std::move(known.spec.name), std::move(known.usual)});
    return fields;
}

void add_known_fields(std::vector<FieldSpec>& fields, std::string_view words) {
    for (KnownField& known : field_specs(words)) {
        FieldSpec* present = find_field(fields, known.spec.name);
        known.spec.is_optional = true;
        (present ? *present : fields.emplace_back()) = std::move(known.spec);
    }
}

FieldSpec* find_field(std::vector<FieldSpec>& fields, std::string_view name) {
    const auto found = std::ranges::find(fields, name, &FieldSpec::name);
    return found == fields.end() ? nullptr : &*found;
}

}  // namespace tw::celeste
