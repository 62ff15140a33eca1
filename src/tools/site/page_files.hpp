// The files that every site has, and the writing of them.
#pragma once

#include <string>
#include <string_view>

#include <tilewright/core/output_file.hpp>

namespace tw::site {

/// `index.html` first. Each ends in a comment that sums it up, so a later site replaces it only if nobody changed it.
void write_page_files(Outputs& outputs, const std::string& folder);
void write_page_file(Outputs& outputs, const std::string& folder, std::string_view name, std::string_view text);

}  // namespace tw::site
