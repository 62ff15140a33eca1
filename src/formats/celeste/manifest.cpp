#include "manifest.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

namespace tw::celeste {

namespace {

/// Helpers whose entities do not go by the mod's name, both as `bare_name` gives them.
constexpr auto helper_aliases = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"vitellary", "crystalline"}, {"isabag", "isagrabbag"}, {"sj2021", "strawberryjam2021"}});

/// `outback` and `Outback Helper` are one mod.
std::string bare_name(std::string_view name) {
    std::string bare = fold_case(name);
    std::erase_if(bare, [](char c) { return std::string_view(" '_-.").contains(c); });
    if (bare.ends_with("helper")) bare.resize(bare.size() - std::string_view("helper").size());
    return bare;
}

/// Two to four whole numbers, and anything after a dash.
bool is_version(std::string_view text) {
    const std::vector<std::string_view> parts = split(text.substr(0, text.find('-')), '.');
    return parts.size() >= 2 && parts.size() <= 4 &&
           std::ranges::all_of(parts, [](std::string_view part) { return parse_number<int>(part).has_value(); });
}

class ManifestReader {
public:
    ManifestReader(Manifest& manifest, const std::string& name) : manifest_(manifest), name_(name) {}

    void read(const YAML::Node& root) {
        if (root.IsNull()) return;
        if (!root.IsSequence()) {
            error(root, "this is not a list of mods", R"(Start it with "- Name: MyMod", dash included.)");
            return;
        }
        for (const YAML::Node& mod : root) {
            if (!read_entry(mod, manifest_.names)) continue;
            manifest_.has_code = manifest_.has_code || mod["DLL"];
            for (const char* key : {"Dependencies", "OptionalDependencies"}) read_dependencies(mod[key], key);
        }
    }

private:
    void error(const YAML::Node& node, std::string message, std::string remedy) {
        manifest_.errors.push_back(
            {Severity::error, "bad-manifest", {name_, node.Mark().line + 1}, std::move(message), std::move(remedy)});
    }

    bool read_entry(const YAML::Node& entry, std::vector<std::string>& names) {
        if (!entry.IsMap() || !entry["Name"] || !entry["Name"].IsScalar()) {
            error(entry, "this entry has no Name", R"(Write "- Name: ..." and, below it, "Version: 1.0.0".)");
            return false;
        }
        names.push_back(entry["Name"].Scalar());
        if (const YAML::Node version = entry["Version"]; version && !is_version(version.Scalar()))
            error(version, fmt::format(R"(Everest cannot read the version "{}" of {})", version.Scalar(), names.back()),
                  "Write two to four numbers, such as 1.0.0.");
        return true;
    }

    void read_dependencies(const YAML::Node& list, std::string_view key) {
        if (!list || list.IsNull()) return;
        if (!list.IsSequence()) {
            error(list, fmt::format("{} is not a list", key), R"(Start each one with "- Name:".)");
            return;
        }
        // Aliases can repeat a long list in a short file.
        if (manifest_.dependencies.size() + manifest_.errors.size() + list.size() > 1 << 16)
            refuse("too-large", {name_}, "the manifest has too many dependencies");
        for (const YAML::Node& entry : list) read_entry(entry, manifest_.dependencies);
    }

    Manifest& manifest_;
    const std::string& name_;
};

}  // namespace

Result<YAML::Node> parse_yaml(std::string bytes, const std::string& name) {
    const Result<Text> text = decode_text(std::move(bytes), name);
    if (!text) return std::unexpected(text.error());
    // YAML allows a lone CR as a line end, but this parser does not.
    std::string lines;
    for (const std::string_view line : split_lines(text->utf8)) lines.append(line).push_back('\n');
    try {
        return YAML::Load(lines);
    } catch (const YAML::Exception& error) {
        return fail("bad-yaml", {name, error.mark.line + 1},
                    fmt::format("malformed YAML, so none of it is used: {}", error.msg),
                    lines.contains('\t') ? "Indent with spaces, not tabs." : "");
    }
}

bool Manifest::provides(std::string_view helper) const {
    std::string wanted = bare_name(helper);
    for (const auto& [alias, mod] : helper_aliases)
        if (wanted == alias) wanted = mod;
    // A long name may be cut short, as `ArphimigonHelper` is for `ArphimigonsToyBox`.
    const auto fits = [&](const std::string& name) {
        return wanted.size() >= 8 ? bare_name(name).starts_with(wanted) : bare_name(name) == wanted;
    };
    return std::ranges::any_of(names, fits) || std::ranges::any_of(dependencies, fits);
}

bool Manifest::needs_other_mods() const {
    return std::ranges::any_of(dependencies, [](const std::string& name) {
        return name != "Everest" && name != "EverestCore" && name != "Celeste";
    });
}

bool is_manifest_name(std::string_view name) {
    return same_name(name, "everest.yaml") || same_name(name, "everest.yml");
}

std::optional<File> manifest_in(const File& mod) {
    return mod.find("everest.yaml").or_else([&] { return mod.find("everest.yml"); });
}

Manifest parse_manifest(std::string bytes, const std::string& name) {
    Manifest manifest;
    const Result<> read =
        attempt([&] { ManifestReader(manifest, name).read(require(parse_yaml(std::move(bytes), name))); });
    if (!read) manifest.errors = {read.error()};
    return manifest;
}

}  // namespace tw::celeste
