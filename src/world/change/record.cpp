#include <tilewright/world/record.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

#include "near.hpp"

namespace tw {

namespace {

std::size_t key_hash(const Kind& kind, std::string_view key) {
    return std::hash<std::string_view>{}(key) * 31 + std::hash<const Kind*>{}(&kind);
}

std::size_t value_bytes(const Value& value) {
    std::size_t bytes = sizeof(Property);
    if (const auto* text = value.get<std::string>()) bytes += text->size();
    if (const auto* list = value.get<List>())
        for (const Value& item : *list) bytes += value_bytes(item);
    if (const auto* group = value.get<Properties>())
        for (const Property& member : *group) bytes += value_bytes(member.value);
    return bytes;
}

}  // namespace

struct Record::Data {
    /// With fewer children, looking through them is quicker.
    static constexpr std::size_t fewest_hinted = 16;

    const Kind* kind;
    Properties fields;
    std::string key;
    std::size_t origin = 0;
    std::size_t anonymous_count = 0;
    std::vector<Record> children;
    std::unordered_map<std::size_t, std::size_t> hints;  ///< Where each child last was, by the hash of its key.
    Numbers cells;

    void hint(std::size_t index) {
        if (hints.empty() && children.size() < fewest_hinted) return;
        const bool is_first = hints.empty();
        for (std::size_t i = is_first ? 0 : index; i < (is_first ? children.size() : index + 1); ++i)
            hints[key_hash(children[i].kind(), children[i].key())] = i;
    }
};

Record::Record(const Kind& kind, Properties fields) : data_(std::make_shared<Data>(&kind, std::move(fields))) {}

const Kind& Record::kind() const { return *data_->kind; }
const std::string& Record::key() const { return data_->key; }
std::size_t Record::origin() const { return data_->origin; }
const Properties& Record::fields() const { return data_->fields; }
const Numbers& Record::cells() const { return data_->cells; }
std::span<const Record> Record::children() const { return data_->children; }

const Property* Record::field(std::string_view name) const {
    for (const Property& field : data_->fields)
        if (field.name == name) return &field;
    return nullptr;
}

const Value& Record::operator[](std::string_view name) const {
    static const Value null;
    const Property* found = field(name);
    return found ? found->value : null;
}

double Record::number(std::string_view name, double fallback) const {
    return (*this)[name].number().value_or(fallback);
}

bool Record::flag(std::string_view name, bool fallback) const {
    const bool* value = (*this)[name].get<bool>();
    return value ? *value : fallback;
}

std::string_view Record::text(std::string_view name, std::string_view fallback) const {
    const auto* value = (*this)[name].get<std::string>();
    return value ? *value : fallback;
}

std::optional<std::size_t> Record::index_of(const Kind& kind, std::string_view key) const {
    std::size_t start = 0;
    if (!data_->hints.empty()) {
        const auto hint = data_->hints.find(key_hash(kind, key));
        if (hint == data_->hints.end()) return std::nullopt;
        start = hint->second;
    }
    return find_near(start, data_->children.size(), [&](std::size_t index) {
        const Data& child = *data_->children[index].data_;
        return child.kind == &kind && child.key == key;
    });
}

const Record* Record::child(const Kind& kind, std::string_view key) const {
    const auto index = index_of(kind, key);
    return index ? &data_->children[*index] : nullptr;
}

const Record* Record::first(const Kind& kind) const {
    for (const Record& child : data_->children)
        if (&child.kind() == &kind) return &child;
    return nullptr;
}

Record::Data& Record::own() {
    if (data_.use_count() > 1) data_ = std::make_shared<Data>(*data_);
    return *data_;
}

Record& Record::own_child(std::size_t index) { return own().children[index]; }

Numbers& Record::own_cells() { return own().cells; }

Record& Record::set(Property field) {
    Properties& fields = own().fields;
    if (const Property* old = this->field(field.name))
        fields[old - fields.data()] = std::move(field);
    else
        fields.push_back(std::move(field));
    return *this;
}

Record& Record::unset(std::string_view name) {
    std::erase_if(own().fields, [&](const Property& field) { return field.name == name; });
    return *this;
}

Record& Record::set_cells(Numbers cells) {
    own().cells = std::move(cells);
    return *this;
}

Record& Record::set_origin(std::size_t origin) {
    own().origin = origin;
    return *this;
}

void Record::set_key(std::string key) { own().key = std::move(key); }

std::string Record::key_for(const Record& child) const {
    const Value& id = child[child.kind().key];
    std::string key = child.kind().key.empty() || id.is_null() ? "" : spelled(id);
    if (!key.empty() && !key.starts_with('#') && !index_of(child.kind(), key)) return key;
    return "#" + std::to_string(data_->anonymous_count + 1);
}

void Record::insert(Record child, std::size_t index) {
    Data& data = own();
    if (child.is_anonymous())
        data.anonymous_count = std::max(data.anonymous_count, *parse_number<std::size_t>(child.key().substr(1)));
    data.children.insert(data.children.begin() + static_cast<std::ptrdiff_t>(index), std::move(child));
    data.hint(index);
}

void Record::erase(std::size_t index) {
    std::vector<Record>& children = own().children;
    children.erase(children.begin() + static_cast<std::ptrdiff_t>(index));
}

Record& Record::append(Record child) {
    child.set_key(key_for(child));
    if (child.origin() == 0) child.set_origin(children().size() + 1);
    insert(std::move(child), children().size());
    return *this;
}

Record Record::as_new() const {
    Record copy = *this;
    copy.set_origin(0);
    for (Record& child : copy.data_->children) child = child.as_new();
    return copy;
}

bool operator==(const Record& a, const Record& b) {
    if (a.shares_with(b)) return true;
    if (&a.kind() != &b.kind() || a.fields().size() != b.fields().size()) return false;
    for (std::size_t i = 0; i < a.fields().size(); ++i) {
        const Property& field = a.fields()[i];
        if (field == b.fields()[i]) continue;
        if (const Property* twin = b.field(field.name); !twin || *twin != field) return false;
    }
    return a.data_->children == b.data_->children && a.cells() == b.cells();
}

std::size_t Record::bytes() const {
    std::size_t bytes = sizeof(Data) + cells().chunks().size() * sizeof(Numbers::Chunk);
    for (const Property& field : fields()) bytes += value_bytes(field.value);
    for (const Record& child : children()) bytes += child.bytes();
    return bytes;
}

Address Address::operator/(const Record& child) const {
    Address inner = *this;
    inner.steps.push_back({&child.kind(), child.key()});
    return inner;
}

Address Address::parent() const { return {file, {steps.begin(), steps.end() - (is_root() ? 0 : 1)}}; }

bool Address::holds(const Address& inner) const {
    return file == inner.file && steps.size() <= inner.steps.size() &&
           std::equal(steps.begin(), steps.end(), inner.steps.begin());
}

std::optional<Address> Address::enclosing(Part part) const {
    for (auto end = steps.end(); end != steps.begin(); --end)
        if (end[-1].kind->part == part) return Address{file, {steps.begin(), end}};
    return std::nullopt;
}

std::size_t Address::hash() const {
    std::size_t hash = std::hash<std::string>{}(file);
    for (const Step& step : steps) hash = hash * 1'000'003 + key_hash(*step.kind, step.key);
    return hash;
}

void walk(const Record& record, const Address& address,
          const std::function<bool(const Record&, const Address&)>& visit) {
    if (!visit(record, address) || record.children().empty()) return;
    Address inner = address;
    inner.steps.emplace_back();
    for (const Record& child : record.children()) {
        inner.steps.back() = {&child.kind(), child.key()};
        walk(child, inner, visit);
    }
}

std::string spelled(const Value& value) {
    if (const auto* text = value.get<std::string>()) return *text;
    if (const auto* color = value.get<Color>()) return to_hex(*color);
    return to_json(value);
}

Value plain_number(double number) {
    if (std::abs(number) < 1e15 && number == std::floor(number)) return static_cast<std::int64_t>(number);
    return number;
}

bool names_include(std::string_view names, std::string_view name) {
    for (std::size_t at = names.find(name); !name.empty() && at != std::string_view::npos;
         at = names.find(name, at + 1))
        if ((at == 0 || names[at - 1] == ' ') && (at + name.size() == names.size() || names[at + name.size()] == ' '))
            return true;
    return false;
}

Value outline_of(const Record& record) {
    Properties outline = record.fields();
    std::map<std::string_view, std::size_t> counts;
    for (const Record& child : record.children()) ++counts[child.kind().name];
    List held;
    for (const auto& [name, count] : counts) held.emplace_back(fmt::format("{} x {}", count, name));
    if (!held.empty()) outline.push_back({"holds", std::move(held)});
    return outline;
}

std::size_t content_hash(const Record& record) {
    std::size_t hash = std::hash<const Kind*>{}(&record.kind());
    for (const Property& field : record.fields()) hash += std::hash<std::string>{}(field.name + spelled(field.value));
    for (const Record& child : record.children()) hash = hash * 31 + content_hash(child);
    return hash;
}

std::string title_of(const Record& record) {
    const Kind& kind = record.kind();
    std::string title(kind.name);
    std::string_view name = record.text(kind.roles.name);
    if (name.empty()) name = record.text(kind.roles.type);
    if (!name.empty()) title.append(" ").append(name);
    // A name is enough for all but objects, of which many share one.
    const bool needs_key = name.empty() || (kind.part == Part::object && record.key() != name);
    if (needs_key && !record.key().empty() && !record.is_anonymous())
        title.append(kind.id_space.empty() ? " " : " #").append(record.key());
    return title;
}

}  // namespace tw
