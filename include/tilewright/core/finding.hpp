// Errors, warnings and notes are one kind of value, with a place and a remedy.
//
//     auto text = file.read();
//     if (!text) std::puts(to_string(text.error()).c_str());  // cave.tmx: error: no such file [missing-file]
#pragma once

#include <cstddef>
#include <exception>
#include <expected>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <tilewright/core/geometry.hpp>

namespace tw {

enum class Severity { note, warning, error };

struct Place {
    std::string file;
    int line = 0;  ///< From 1; 0 if there is none. Likewise `column`.
    int column = 0;
    std::optional<std::size_t> byte;  ///< For binary files.
    std::string room;
    std::optional<Cell> cell;  ///< From the top left of the room, if one is named.

    friend bool operator==(const Place&, const Place&) = default;
};

struct Finding {
    Severity severity = Severity::error;
    std::string code;  ///< A stable name in lower case, such as `missing-file`.
    Place place;
    std::string message;  ///< One line, with no full stop.
    std::string remedy;   ///< What to do about it. May be empty, or run over several lines.

    friend bool operator==(const Finding&, const Finding&) = default;
};

using Findings = std::vector<Finding>;

bool has_errors(const Findings& findings);

std::string to_string(Severity severity);
/// `file:line:column: severity: message [code]`, then the remedy indented below. Safe to print on a terminal.
std::string to_string(const Finding& finding);

template <class T = void>
using Result = std::expected<T, Finding>;

/// `return fail(...)` in a function that gives a Result.
[[nodiscard]] std::unexpected<Finding> fail(std::string code, Place place, std::string message,
                                            std::string remedy = {});

/// Carries a finding out of a deep parser. Only `refuse`, `require`, and the parts that formats are made of (Draft,
/// Schema) throw it to a caller. All else that can fail gives a Result, by wrapping its work in `attempt`.
class Refusal : public std::exception {
public:
    explicit Refusal(Finding finding) : finding_(std::move(finding)) {}
    const Finding& finding() const { return finding_; }
    const char* what() const noexcept override { return finding_.message.c_str(); }

private:
    Finding finding_;
};

[[noreturn]] void refuse(std::string code, Place place, std::string message, std::string remedy = {});
[[noreturn]] void refuse(const Finding& finding);

/// The value, or else a Refusal is thrown.
template <class T>
T require(Result<T>&& result) {
    if (!result) refuse(result.error());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}
template <class T>
T require(const Result<T>& result) {
    if (!result) refuse(result.error());
    return *result;
}

/// Runs `work`, and gives what it returns or the finding that it refused with.
template <class Work>
[[nodiscard]] Result<std::invoke_result_t<Work>> attempt(Work&& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            std::forward<Work>(work)();
            return {};
        } else {
            return std::forward<Work>(work)();
        }
    } catch (const Refusal& refusal) {
        return std::unexpected(refusal.finding());
    }
}

}  // namespace tw
