// What differs between operating systems in the tests' support.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tw::test {

#ifdef _WIN32
inline constexpr char path_separator = ';';
inline constexpr std::string_view program_ending = ".exe";
#else
inline constexpr char path_separator = ':';
inline constexpr std::string_view program_ending;
#endif

/// Runs a program, the first word, with these files as its input, output and errors. Gives its status as a shell would.
int run_with_streams(std::vector<std::string> words, const std::string& folder,
                     const std::array<std::string, 3>& files);
void set_variable(const std::string& name, const std::optional<std::string>& value);
/// Does nothing where links are not allowed.
void make_link(const std::filesystem::path& link, const std::filesystem::path& target);

}  // namespace tw::test
