#include <tilewright/core/finding.hpp>

#include <fmt/format.h>

#include <tilewright/core/text.hpp>

namespace tw {

bool has_errors(const Findings& findings) {
    return std::ranges::contains(findings, Severity::error, &Finding::severity);
}

std::string to_string(Severity severity) {
    switch (severity) {
        case Severity::note: return "note";
        case Severity::warning: return "warning";
        case Severity::error: break;
    }
    return "error";
}

std::string to_string(const Finding& finding) {
    const Place& place = finding.place;
    std::string text = place.file.empty() ? "tilewright" : place.file;
    if (place.line > 0) text += fmt::format(":{}", place.line);
    if (place.line > 0 && place.column > 0) text += fmt::format(":{}", place.column);
    text += fmt::format(": {}: ", to_string(finding.severity));
    if (place.byte) text += fmt::format("byte {}: ", *place.byte);
    if (!place.room.empty()) text += fmt::format("room {}{} ", place.room, place.cell ? "," : ":");
    if (place.cell) text += fmt::format("cell {},{}: ", place.cell->x, place.cell->y);
    text += fmt::format("{} [{}]", finding.message, finding.code);
    // A line end in a name from a file must not pass for the start of another finding.
    std::ranges::replace(text, '\n', ' ');
    for (const std::string_view line : split_lines(finding.remedy)) text += fmt::format("\n    {}", line);
    return printable(text);
}

std::unexpected<Finding> fail(std::string code, Place place, std::string message, std::string remedy) {
    return std::unexpected(
        Finding{Severity::error, std::move(code), std::move(place), std::move(message), std::move(remedy)});
}

void refuse(const Finding& finding) { throw Refusal(finding); }

void refuse(std::string code, Place place, std::string message, std::string remedy) {
    throw Refusal({Severity::error, std::move(code), std::move(place), std::move(message), std::move(remedy)});
}

}  // namespace tw
