#pragma once

#include <map>
#include <string>

namespace tw::test {

/// The bytes of a zip that stores these files, under exactly these names, without compression.
std::string zipped(const std::map<std::string, std::string>& files);

}  // namespace tw::test
