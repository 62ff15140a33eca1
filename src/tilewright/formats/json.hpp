// Reading back what `to_json` wrote.
#pragma once

#include <string>

#include <tilewright/core/finding.hpp>
#include <tilewright/core/value.hpp>

namespace tw {

/// The text holds a list or a group. `name` is for messages.
[[nodiscard]] Result<Value> from_json(std::string text, const std::string& name);

}  // namespace tw
