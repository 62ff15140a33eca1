// All that differs between operating systems.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include <tilewright/core/finding.hpp>

namespace tw::system {

/// `std::fopen` for a UTF-8 path.
std::FILE* open_stream(const std::string& path, const char* mode);
/// Waits until what was written to the stream is on the disk.
bool sync_stream(std::FILE* stream);
bool is_terminal(std::FILE* stream);
/// How many cores this process may use.
int core_count();
/// A hint that all of this new memory is about to be written, which lets the system hand it over in one go.
void expect_to_fill(void* memory, std::size_t bytes);
/// The folder that holds the running program.
std::string program_folder();
/// Runs a program that lies beside this one in its place, or to its end, and gives its exit status.
[[nodiscard]] Result<int> run_sibling(const std::string& name, const std::vector<std::string>& arguments);

}  // namespace tw::system
