// Results go to standard output; messages and progress go to standard error.
#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/parallel.hpp>
#include <tilewright/core/value.hpp>

#include "command.hpp"

namespace tw::cli {

/// Refuses if the text cannot be written, as on a full disk.
void print(std::string_view text);
/// The same as a ByteSink.
Result<> standard_output(std::string_view text);
void print(const Value& result, bool as_json);

void report(const Finding& finding);
/// As `to_string`, with the severity in colour if the stream is a terminal that wants it.
std::string shown_on(std::FILE* stream, const Finding& finding);
/// `found_something` if any of them is an error.
Exit report(const Findings& findings);
Value to_value(const Finding& finding);
Value to_value(const Findings& findings);

void declare_force(Command& command, bool& force);

/// A bar on the terminal, once the job has run long enough to need one.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Lasts as long as the bar.
    Progress callback();
    /// Takes the bar off the line, so that a message can be printed.
    void clear();

private:
    std::string label_;
    std::chrono::steady_clock::time_point next_update_;
    bool on_terminal_;
    bool shown_ = false;
};

}  // namespace tw::cli
