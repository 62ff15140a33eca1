// A mod's everest.yaml, and the other YAML that lies in a mod.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/core/file.hpp>

namespace YAML {
class Node;
}

namespace tw::celeste {

/// Malformed text gives a `bad-yaml` error.
[[nodiscard]] Result<YAML::Node> parse_yaml(std::string bytes, const std::string& name);

struct Manifest {
    std::vector<std::string> names;  ///< One file may declare several mods.
    std::vector<std::string> dependencies;
    bool has_code = false;
    Findings errors;  ///< With any, Everest loads the mod as if it had no manifest.

    /// Whether the mod or one of its dependencies is the one whose entities start with `helper/`.
    bool provides(std::string_view helper) const;
    /// Whether it depends on any mod but Everest and the game.
    bool needs_other_mods() const;
};

bool is_manifest_name(std::string_view name);
std::optional<File> manifest_in(const File& mod);
Manifest parse_manifest(std::string bytes, const std::string& name);

}  // namespace tw::celeste
