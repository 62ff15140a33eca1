#include "json.hpp"

#include <cmath>

#include <fmt/core.h>

namespace tw {

std::uint32_t JsonFile::after(std::uint32_t node) const {
    const char first = text_.utf8[nodes_[node].begin];
    return first == '[' || first == '{' ? nodes_[node].pair.first : node + 1;
}

std::string_view JsonFile::string_at(std::uint32_t node) const {
    return {strings_.data() + nodes_[node].pair.first, nodes_[node].pair.size};
}

Json Json::Iterator::operator*() const {
    return keyed_ ? Json(file_, node_ + 1, file_->string_at(node_)) : Json(file_, node_, key_);
}

Json::Iterator& Json::Iterator::operator++() {
    node_ = file_->after(keyed_ ? node_ + 1 : node_);
    return *this;
}

Json::Kind Json::kind() const {
    if (missing_) return Kind::missing;
    switch (file_->text_.utf8[file_->nodes_[node_].begin]) {
        case '{': return Kind::object;
        case '[': return Kind::array;
        case '"': return Kind::string;
        case 'n': return Kind::null;
        case 't':
        case 'f': return Kind::boolean;
        default: return Kind::number;
    }
}

Json Json::operator[](std::string_view name) const {
    Json found(file_, node_, missing_ ? key_ : name, true);
    if (!*this) return found;
    if (!is_object()) refuse_as_not("an object");
    const std::uint32_t last = file_->after(node_);
    for (std::uint32_t node = node_ + 1; node < last; node = file_->after(node + 1))
        if (file_->string_at(node) == name) found = {file_, node + 1, name};
    return found;
}

Json Json::at(std::size_t index) const {
    if (index >= size()) return {file_, node_, key_, true};
    Iterator item = begin();
    for (; index > 0; --index) ++item;
    return *item;
}

std::size_t Json::size() const {
    if (!*this) return 0;
    if (!is_array() && !is_object()) refuse_as_not("a list");
    return file_->nodes_[node_].pair.size;
}

Json::Iterator Json::begin() const { return {*this, size() > 0 ? node_ + 1 : 0}; }
Json::Iterator Json::end() const { return {*this, size() > 0 ? file_->after(node_) : 0}; }

bool Json::boolean() const {
    if (kind() != Kind::boolean) refuse_as_not("true or false");
    return source() == "true";
}

double Json::number() const {
    if (!is_number()) refuse_as_not("a number");
    return file_->nodes_[node_].number;
}

std::int64_t Json::integer64(std::int64_t least, std::int64_t most) const {
    if (!is_number()) refuse_as_not("a whole number");
    const double value = file_->nodes_[node_].number;
    least = std::max(least, -most_exact);
    most = std::min(most, most_exact);
    if (value < static_cast<double>(least) || value > static_cast<double>(most))
        refuse_as_not(fmt::format("from {} to {}", least, most));
    const auto whole = static_cast<std::int64_t>(value);
    if (static_cast<double>(whole) != value) refuse_as_not("a whole number");
    return whole;
}

std::string_view Json::string() const {
    if (!is_string()) refuse_as_not("text");
    return file_->string_at(node_);
}

std::vector<std::uint32_t> Json::unsigned_array(std::uint32_t most) const {
    if (!is_array()) refuse_as_not("a list of numbers");
    std::vector<std::uint32_t> values(size());
    const char* text = file_->text_.utf8.data();
    std::uint32_t index = node_ + 1;
    for (std::uint32_t& value : values) {
        const JsonFile::Node& node = file_->nodes_[index];
        const bool in_range = text[node.begin] >= '0' && text[node.begin] <= '9' && node.number <= most;
        if (in_range) value = static_cast<std::uint32_t>(node.number);
        if (!in_range || value != node.number)
            Json(file_, index, key_).refuse_as_not(fmt::format("whole numbers from 0 to {}", most));
        ++index;
    }
    return values;
}

Value Json::to_value() const {
    switch (kind()) {
        case Kind::boolean: return boolean();
        case Kind::number:
            if (std::floor(number()) == number() && std::abs(number()) <= most_exact) return integer64();
            return number();
        case Kind::string: return string();
        case Kind::array: {
            List list;
            list.reserve(size());
            for (const Json item : *this) list.push_back(item.to_value());
            return list;
        }
        case Kind::object: {
            Properties members;
            members.reserve(size());
            for (const Json member : *this) members.push_back({std::string(member.key()), member.to_value()});
            return members;
        }
        default: return {};
    }
}

TextSpan Json::span() const {
    return file_ ? TextSpan{file_->nodes_[node_].begin, file_->nodes_[node_].end} : TextSpan{};
}

TextSpan Json::member_span() const { return {file_->nodes_[node_ - 1].begin, span().end}; }

std::string_view Json::source() const { return missing_ ? std::string_view{} : span().in(file_->text_.utf8); }

Place Json::place() const { return file_ ? file_->place(span().begin) : Place{}; }

void Json::refuse_as_not(std::string_view wanted) const {
    const std::string subject = key_.empty() ? "this value" : fmt::format("\"{}\"", key_);
    if (missing_) refuse("bad-value", place(), fmt::format("{} is missing", subject));
    const std::string_view found = is_array() ? "a list" : is_object() ? "an object" : source().substr(0, 40);
    refuse("bad-value", place(), fmt::format("{} should be {}, not {}", subject, wanted, found));
}

}  // namespace tw
