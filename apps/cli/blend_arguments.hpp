// The arguments of generated transitions, which `render --blend` and `tileset blend` share.
#pragma once

#include <optional>
#include <string>

#include <tilewright/world/blend.hpp>

#include "command.hpp"

namespace tw::cli {

struct BlendArguments {
    std::optional<std::string> edge;
    std::optional<double> roughness;
    std::optional<double> shadow;
    std::optional<int> seed;
    std::optional<std::string> layer;
    std::optional<std::string> order;

    void declare(Command& command);
    /// Whether any of them was given, which implies `--blend`.
    bool given() const { return edge || roughness || shadow || seed || layer || order; }
    /// Throws a Refusal for a value that is out of range.
    BlendOptions options() const;
};

}  // namespace tw::cli
