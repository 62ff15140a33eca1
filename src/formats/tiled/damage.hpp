// Reading the values that Tiled passes over when they make no sense.
#pragma once

#include "element.hpp"

namespace tw::tiled {

/// Reads as `Element` does, but a senseless value gives the fallback and a warning instead of a Refusal.
class Damage {
public:
    /// A number beyond the limits is still refused.
    double number(const Element& element, const char* name, double fallback = 0) {
        const std::string_view text = element.text(name);
        if (text.empty() || parse_number<double>(text)) return element.number(name, fallback);
        return tolerate(fallback, [&] { return element.number(name, fallback); });
    }
    int integer(const Element& element, const char* name, int fallback, int least, int most) {
        return tolerate(fallback, [&] { return element.integer(name, fallback, least, most); });
    }
    bool flag(const Element& element, const char* name, bool fallback = false) {
        return tolerate(fallback, [&] { return element.flag(name, fallback); });
    }
    template <class T, std::size_t N>
    T choice(const Element& element, const char* name, const Names<T, N>& names) {
        return tolerate(names.front().second, [&] { return element.choice(name, names); });
    }

    template <class T, class Read>
    T tolerate(T fallback, Read read) {
        try {
            return read();
        } catch (const Refusal& refusal) {
            constexpr std::size_t most_listed = 10;
            if (findings_.size() < most_listed) {
                Finding& finding = findings_.emplace_back(refusal.finding());
                finding.severity = Severity::warning;
                finding.message += "; it is ignored";
            }
            return fallback;
        }
    }

    const Findings& findings() const { return findings_; }

private:
    Findings findings_;
};

}  // namespace tw::tiled
