#include "output.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include <tilewright/core/system.hpp>
#include <tilewright/core/text.hpp>

namespace tw::cli {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        refuse("unwritable-file", {}, "cannot write to standard output");
}

Result<> standard_output(std::string_view text) {
    return attempt([&] { print(text); });
}

void print(const Value& result, bool as_json) { print(as_json ? to_json(result) + "\n" : to_text(result)); }

std::string shown_on(std::FILE* stream, const Finding& finding) {
    std::string text = to_string(finding);
    if (!system::is_terminal(stream) || system::variable("NO_COLOR") || system::variable("TERM") == "dumb") return text;
    const std::string word = fmt::format(" {}:", to_string(finding.severity));
    const int colour = finding.severity == Severity::error ? 31 : finding.severity == Severity::warning ? 33 : 36;
    return text.replace(text.find(word), word.size(), fmt::format("\x1b[1;{}m{}\x1b[0m", colour, word));
}

void report(const Finding& finding) { fmt::print(stderr, "{}\n", shown_on(stderr, finding)); }

Exit report(const Findings& findings) {
    for (const Finding& finding : findings) report(finding);
    return has_errors(findings) ? Exit::found_something : Exit::success;
}

Value to_value(const Finding& finding) {
    const Place& place = finding.place;
    Properties fields{{"severity", to_string(finding.severity)}, {"code", finding.code}, {"file", place.file}};
    if (place.line > 0) set(fields, "line", place.line);
    if (place.column > 0) set(fields, "column", place.column);
    if (place.byte) set(fields, "byte", *place.byte);
    if (!place.room.empty()) set(fields, "room", place.room);
    if (place.cell) set(fields, "cell", List{place.cell->x, place.cell->y});
    set(fields, "message", finding.message);
    if (!finding.remedy.empty()) set(fields, "remedy", finding.remedy);
    return fields;
}

Value to_value(const Findings& findings) {
    List list;
    for (const Finding& finding : findings) list.push_back(to_value(finding));
    return list;
}

void declare_force(Command& command, bool& force) {
    command.flag("--force", force, "Replace files that are in the way, but never an input");
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      next_update_(steady_clock::now() + milliseconds(300)),
      on_terminal_(system::is_terminal(stderr)) {}

ProgressBar::~ProgressBar() { clear(); }

Progress ProgressBar::callback() {
    return [this](double done) {
        if (!on_terminal_ || steady_clock::now() < next_update_) return true;
        next_update_ = steady_clock::now() + milliseconds(100);
        shown_ = true;
        constexpr int width = 30;
        const auto filled = static_cast<std::size_t>(std::clamp(done, 0.0, 1.0) * width);
        fmt::print(stderr, "\r{} [{:<{}}] {:3.0f}%", printable(label_), std::string(filled, '#'), width, done * 100);
        return true;
    };
}

void ProgressBar::clear() {
    if (std::exchange(shown_, false)) static_cast<void>(std::fputs("\r\x1b[K", stderr));
}

}  // namespace tw::cli
