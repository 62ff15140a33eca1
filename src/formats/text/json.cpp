// The parser has accepted the text, so every scan here finds what it looks for before the text ends.
#include "json.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include <tilewright/core/system.hpp>

#include "scan.hpp"

namespace tw {

namespace {

/// Of a number, `true`, `false` or `null`.
const char* word_end(const char* at) {
    while (*at > ' ' && *at != ',' && *at != ']' && *at != '}') ++at;
    return at;
}

const char* string_end(const char* quote) {
    const char* at = quote + 1;
    while (*at != '"') at += *at == '\\' ? 2 : 1;
    return at + 1;
}

/// From the end of an item to the next one, or to the closing bracket.
const char* next_item(const char* end) {
    end = past_blanks(end);
    return *end == ',' ? past_blanks(end + 1) : end;
}

/// Reads a number that is only digits and fits 32 bits. Leaves `at` as it was for any other value.
inline bool read_plain_number(const char*& at, std::uint32_t& value) {
    const char* end = at;
    if (!read_unsigned(end, value) || *end == '.' || *end == 'e' || *end == 'E') return false;
    at = end;
    return true;
}

}  // namespace

std::string_view JsonFile::string_at(std::uint32_t quote) const {
    const char* const begin = at(quote + 1);
    const std::string_view written(begin, std::strchr(begin, '"'));
    if (!written.contains('\\')) return written;
    return std::ranges::lower_bound(unescaped_, quote, {}, &std::pair<std::uint32_t, std::string>::first)->second;
}

Json JsonFile::member(std::uint32_t node) const {
    const std::uint32_t quote = nodes_[node].offset;
    const char* end = at(quote + 1);
    while (*end != '"' && *end != '\\') ++end;
    const bool plain = *end == '"';
    const char* const colon = past_blanks(plain ? end + 1 : string_end(at(quote)));
    return {this, node, offset_of(past_blanks(colon + 1)),
            plain ? std::string_view(at(quote + 1), end) : string_at(quote)};
}

Json Json::Iterator::operator*() const {
    if (keyed_) return file_->member(node_);
    return {file_, node_, number_ != 0 ? number_ : file_->nodes_[node_].offset, key_};
}

Json::Iterator& Json::Iterator::operator++() {
    if (number_ != 0)
        seek_number(next_item(word_end(file_->at(number_))));
    else
        node_ = file_->nodes_[node_].next;
    return *this;
}

void Json::Iterator::seek_number(const char* at) { number_ = starts_number(*at) ? file_->offset_of(at) : 0; }

Json Json::operator[](std::string_view name) const { return members(name).front(); }

void Json::find_members(std::span<Json> wanted) const {
    if (!*this) return;
    if (!is_object()) refuse_as_not("an object");
    const std::vector<JsonFile::Node>& nodes = file_->nodes_;
    for (std::uint32_t node = node_ + 1; node < nodes[node_].next; node = nodes[node].next) {
        const char first = *file_->at(nodes[node].offset + 1);
        for (Json& one : wanted) {
            if (first != (one.key_.empty() ? '"' : one.key_.front()) && first != '\\') continue;
            if (const Json member = file_->member(node); member.key_ == one.key_) one = member;
        }
    }
}

Json Json::at(std::size_t index) const {
    for (const Json item : *this)
        if (index-- == 0) return item;
    return {file_, node_, offset_, key_, true};
}

bool Json::empty() const { return begin() == end(); }

std::size_t Json::size() const {
    if (empty()) return 0;
    std::uint32_t count = 0;
    if (file_->nodes_[node_].next == node_ + 1) {
        for (const char c : source()) count += c == ',' ? 1 : 0;
        return count + 1;
    }
    for (Iterator item = begin(), last = end(); item != last; ++item) ++count;
    return count;
}

Json::Iterator Json::begin() const {
    if (!*this) return end();
    if (!is_array() && !is_object()) refuse_as_not("a list");
    Iterator first(*this, node_ + 1);
    first.seek_number(past_blanks(start() + 1));
    return first;
}

Json::Iterator Json::end() const { return {*this, kind() >= Kind::array ? file_->nodes_[node_].next : 0}; }

bool Json::boolean() const {
    if (kind() != Kind::boolean) refuse_as_not("true or false");
    return *start() == 't';
}

double Json::number() const {
    if (!is_number()) refuse_as_not("a number");
    const char* text = start();
    if (std::uint32_t whole = 0; read_plain_number(text, whole)) return whole;
    double value = 0;  // Stays so for a number too small to hold.
    std::from_chars(text, word_end(text), value);
    return value;
}

std::int64_t Json::integer64(std::int64_t least, std::int64_t most) const {
    if (!is_number()) refuse_as_not("a whole number");
    const char* text = start();
    if (std::uint32_t whole = 0; read_plain_number(text, whole) && whole >= least && whole <= most) return whole;
    const double value = number();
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
    return file_->string_at(offset_);
}

std::pair<double, double> Json::number_pair() const {
    if (is_array()) {
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        const char* text = past_blanks(start() + 1);
        if (read_plain_number(text, first)) {
            text = next_item(text);
            if (read_plain_number(text, second)) return {first, second};
        }
    }
    return {at(0).number(), at(1).number()};
}

std::vector<std::uint32_t> Json::unsigned_array(const std::function<std::uint32_t(Json)>& convert) const {
    if (!is_array()) refuse_as_not("a list of numbers");
    const auto unusual = [&](Json item) {
        if (convert) return convert(item);
        constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max();
        const double value = item.is_number() ? item.number() : -1;
        if (value < 0 || value > most || value != std::floor(value))
            item.refuse_as_not(fmt::format("whole numbers from 0 to {}", most));
        return static_cast<std::uint32_t>(value);
    };
    std::vector<std::uint32_t> values;
    const std::size_t count = size();
    values.reserve(count);
    system::expect_to_fill(values.data(), count * sizeof(std::uint32_t));
    values.resize(count);
    auto value = values.begin();
    for (const char* text = past_blanks(start() + 1); starts_number(*text); text = next_item(text), ++value) {
        // Most cells of most layers are empty. Five more items are at least ten more bytes.
        for (; values.end() - value >= 5 && std::memcmp(text, "0,0,0,0,0", 9) == 0; value += 4) text += 8;
        if (read_plain_number(text, *value)) continue;
        *value = unusual({file_, node_, file_->offset_of(text), key_});
        text = word_end(text);
    }
    for (Iterator item(*this, node_ + 1); value != values.end(); ++item) *value++ = unusual(*item);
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
    if (!file_) return {};
    const char* const first = start();
    if (*first != '[' && *first != '{')
        return {offset_, file_->offset_of(*first == '"' ? string_end(first) : word_end(first))};
    const std::vector<JsonFile::Node>& nodes = file_->nodes_;
    std::uint32_t last = node_;
    for (std::uint32_t node = node_ + 1; node < nodes[node_].next; node = nodes[node].next) last = node;
    const std::size_t inner_end =
        last == node_ ? offset_
                      : (*first == '{' ? file_->member(last) : Json(file_, last, nodes[last].offset, {})).span().end;
    return {offset_, file_->text_.utf8.find(*first == '[' ? ']' : '}', inner_end) + 1};
}

TextSpan Json::member_span() const { return {file_->nodes_[node_].offset, span().end}; }

std::string_view Json::source() const { return missing_ ? std::string_view{} : span().in(file_->text_.utf8); }

Place Json::place() const { return file_ ? file_->place(offset_) : Place{}; }

void Json::refuse_as_not(std::string_view wanted) const {
    const std::string subject = key_.empty() ? "this value" : fmt::format("\"{}\"", key_);
    if (missing_) refuse("bad-value", place(), fmt::format("{} is missing", subject));
    const std::string_view found = is_array() ? "a list" : is_object() ? "an object" : source().substr(0, 40);
    refuse("bad-value", place(), fmt::format("{} should be {}, not {}", subject, wanted, found));
}

}  // namespace tw
