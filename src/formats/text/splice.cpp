#include "splice.hpp"

#include <stdexcept>

namespace tw {

std::optional<std::string_view> first_line_end(std::string_view text) {
    const std::size_t feed = text.find('\n');
    const std::size_t carriage = text.substr(0, feed).find('\r');
    if (carriage != std::string_view::npos) return carriage + 1 == feed ? "\r\n" : "\r";
    if (feed != std::string_view::npos) return "\n";
    return std::nullopt;
}

std::string with_line_ends(std::string_view text, std::string_view line_end) {
    std::string lines;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at, 2) == "\r\n") continue;
        lines += text[at] == '\n' || text[at] == '\r' ? line_end : text.substr(at, 1);
    }
    return lines;
}

Splicer::Splicer(std::string_view source) : source_(source), line_end_(first_line_end(source).value_or("\n")) {}

void Splicer::replace(TextSpan span, std::string text) {
    changes_.emplace(std::pair(span.begin, span.end), std::move(text));
}

std::string Splicer::take(TextSpan span) {
    if (span.begin == span.end) return {};
    const auto first = changes_.upper_bound({span.begin, span.begin});
    const auto last = changes_.lower_bound({span.end, span.end});
    std::string text = spliced(span, first, last);
    changes_.erase(first, last);
    return text;
}

std::string Splicer::result() const { return spliced({0, source_.size()}, changes_.begin(), changes_.end()); }

Splicer Splicer::respelled(const std::function<std::string(std::string_view)>& spelling) const {
    Splicer copy = *this;
    for (auto& [span, text] : copy.changes_) text = spelling(text);
    return copy;
}

std::string Splicer::spliced(TextSpan span, Changes::const_iterator first, Changes::const_iterator last) const {
    std::string text;
    text.reserve(span.end - span.begin);
    for (; first != last; ++first) {
        const auto [begin, end] = first->first;
        // Checked in every build: carrying on would damage the user's file.
        if (begin < span.begin || end > span.end) throw std::logic_error("changes to a text overlap");
        text.append(TextSpan{span.begin, begin}.in(source_)).append(first->second);
        span.begin = end;
    }
    return text.append(span.in(source_));
}

std::string_view Splicer::space_before(std::size_t offset) const {
    std::size_t begin = offset;
    while (begin > 0 && (source_[begin - 1] == ' ' || source_[begin - 1] == '\t')) --begin;
    if (begin > 0 && source_[begin - 1] == '\n') --begin;
    if (begin > 0 && source_[begin - 1] == '\r') --begin;
    return TextSpan{begin, offset}.in(source_);
}

}  // namespace tw
