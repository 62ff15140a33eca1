#pragma once

#include "support.hpp"

namespace tw::test {

/// Runs a Bash script with the project's programs first on the path. Without Bash, the test is skipped.
Outcome run_shell(std::string_view script);

}  // namespace tw::test
