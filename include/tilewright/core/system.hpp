// All that differs between operating systems.
#pragma once

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw::system {

/// `std::fopen` for a UTF-8 path.
std::FILE* open_stream(const std::string& path, const char* mode);
/// Waits until what was written to the stream is on the disk.
bool sync_stream(std::FILE* stream);
bool is_terminal(std::FILE* stream);
/// For the start of `main`. The standard streams then carry bytes as they are, and a console takes UTF-8 and escapes.
void prepare_console();
/// The paths that `*` and `?` match, on a system whose shells leave that to the program. Else the argument itself.
std::vector<std::string> expand_wildcards(const std::string& argument);
/// An environment variable, unless it is empty.
std::optional<std::string> variable(const std::string& name);
/// What a 32-bit installer left in Windows' registry, for this user or for all. Nothing on other systems.
std::optional<std::string> registry_text(const std::string& key, const std::string& name);
/// Where Steam may be installed.
std::vector<std::string> steam_folders();
/// Settings for Fontconfig on a system that has none of its own, and otherwise null.
const char* font_settings();
/// How many cores this process may use.
int core_count();
/// A hint that all of this new memory is about to be written, which lets the system hand it over in one go.
void expect_to_fill(void* memory, std::size_t bytes);
/// The folder that holds the running program.
std::string program_folder();
/// Runs a program that lies beside this one in its place, or to its end, and gives its exit status.
[[nodiscard]] Result<int> run_sibling(const std::string& name, const std::vector<std::string>& arguments);

}  // namespace tw::system
