#include <tilewright/tools/dump.hpp>

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

namespace tw {

namespace dumping {

namespace {

/// Empty cells at the end of a row are left out, and so are empty rows. No column's width depends on another cell, or
/// one edit would change every line.
Properties rows_of(const Schema& schema, const Record& record, CellRect area) {
    const bool is_characters = schema.spell(record, 'A') == "A";
    std::unordered_map<std::uint32_t, std::string> columns;
    std::vector<std::uint32_t> numbers;
    Properties rows;
    for (int y = area.y; y < area.bottom(); ++y) {
        numbers.resize(area.width);
        if (!record.cells().read_row({area.x, y}, numbers)) continue;
        while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
        std::string text;
        const std::string* word = nullptr;
        for (std::size_t x = 0; x < numbers.size(); ++x) {
            if (x == 0 || numbers[x] != numbers[x - 1]) {
                const auto [entry, is_new] = columns.try_emplace(numbers[x]);
                if (is_new) entry->second = schema.spell(record, numbers[x]);
                if (is_new && !is_characters) entry->second = fmt::format(" {:>4}", entry->second);
                word = &entry->second;
            }
            text += *word;
        }
        if (!text.empty()) rows.push_back({fmt::format("{:03}", y - area.y), std::move(text)});
    }
    return rows;
}

void add_cells(Properties& fields, const Schema& schema, const Record& record) {
    const CellRect extent = record.cells().extent();
    const CellRect from_corner = CellRect::from_edges(0, 0, extent.right(), extent.bottom());
    // An endless layer may have a few chunks that lie far apart.
    constexpr std::int64_t most_sparse = 1 << 22;
    const std::vector<CellRect> chunks = record.cells().chunks();
    const std::int64_t stored = std::ssize(chunks) * Numbers::chunk_side * Numbers::chunk_side;
    if (extent.x >= 0 && extent.y >= 0 && from_corner.size().area() <= std::max(most_sparse, 16 * stored)) {
        fields.push_back({"rows", rows_of(schema, record, from_corner)});
        return;
    }
    for (const CellRect chunk : chunks)
        if (Properties rows = rows_of(schema, record, chunk); !rows.empty())
            fields.push_back({fmt::format("rows from {},{}", chunk.x, chunk.y), std::move(rows)});
}

/// Long text goes line by line, so that a change to one line shows as that.
Value readable(const Value& value) {
    const auto* text = value.get<std::string>();
    if (!text || !text->contains('\n')) return value;
    List lines;
    for (const std::string_view line : split(*text, '\n')) lines.emplace_back(Properties{{"|", line}});
    return lines;
}

Properties described(const Schema& schema, const Record& record) {
    const Kind& kind = record.kind();
    Properties fields{{"record", kind.name}};
    for (const Property& field : record.fields()) {
        if (names_include(kind.view_state, field.name)) continue;
        const bool is_typed = !field.type.empty() && !field.value.get<Properties>() && !field.value.get<List>();
        fields.push_back(
            {is_typed ? fmt::format("{} ({})", field.name, field.type) : field.name, readable(field.value)});
    }
    // Editors order fields as they please. What the record is known by comes first.
    const auto rank = [&](const Property& field) {
        return std::pair(field.name == kind.key          ? 0
                         : field.name == kind.roles.name ? 1
                         : field.name == kind.roles.type ? 2
                                                         : 3,
                         std::string_view(field.name));
    };
    std::sort(fields.begin() + 1, fields.end(),
              [&](const Property& a, const Property& b) { return rank(a) < rank(b); });
    if (kind.has_cells) add_cells(fields, schema, record);
    List held;
    for (const Record& child : record.children()) held.emplace_back(described(schema, child));
    if (!held.empty()) fields.push_back({"holds", std::move(held)});
    return fields;
}

}  // namespace

}  // namespace dumping

Result<DocumentPtr> open_apart(const File& file, const LoadOptions& options) {
    Result<std::string> bytes = file.read();
    const auto copy = bytes ? File::in_memory({{file.name(), std::move(*bytes)}}).find(file.name()) : std::nullopt;
    Result<DocumentPtr> apart = copy ? Loader(options).open(*copy) : DocumentPtr();
    if (!apart || !*apart || (*apart)->lacks_parts()) return Loader(options).open(file);
    return apart;
}

Value dump(const Document& document) {
    Properties fields = dumping::described(document, document.snapshot().at({}));
    fields.front() = {"file", document.kind()};
    return fields;
}

}  // namespace tw
