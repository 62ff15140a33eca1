#include "project.hpp"

#include <algorithm>
#include <unordered_set>

#include <tilewright/core/limits.hpp>

#include "properties.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

void add_member(TiledProject::Class& owner, Property member) {
    owner.bytes += std::ssize(member.name) + std::ssize(to_json(member.value)) + std::int64_t{sizeof(Property)};
    owner.members.push_back(std::move(member));
}

/// Before Tiled 1.9, the classes of objects and tiles had a file of their own.
void read_object_types(const File& file, TiledProject& project) {
    const SourceFile source(file, require(file.read()));
    const Element root = source.root();
    std::vector<Element> types;
    if (root.is_xml()) types = root.list({nullptr, "objecttype", nullptr});
    for (const Json type : root.json()) types.emplace_back(type);
    for (const Element& type : types) {
        TiledProject::Class read{.uses = {"object", "tile"}};
        for (const Element& member : type.list({nullptr, "property", "properties"})) {
            Property property = read_property(member);
            if (member.is_xml()) property.value = typed_value(member.text("type"), std::string(member.text("default")));
            add_member(read, std::move(property));
        }
        project.classes.emplace(type.text("name"), std::move(read));
    }
}

void read_project_fields(TiledProject& project) {
    const SourceFile source(project.file, require(project.file.read()));
    const Element root = source.root();
    project.rules_path = root.text("automappingRulesFile");
    project.extensions_path = root.has("extensionsPath") ? root.text("extensionsPath") : "extensions";
    for (const Json type : root.json()["propertyTypes"]) {
        if (type["type"].string_or() != "class") {
            TiledProject::Enum read{.is_number = type["storageType"].string_or() == "int",
                                    .is_flags = type["valuesAsFlags"].boolean_or(false)};
            for (const Json value : type["values"]) read.values.emplace_back(value.string_or());
            project.enums.emplace(type["name"].string_or(), std::move(read));
            continue;
        }
        TiledProject::Class read{.color = Element(type).color("color")};
        for (const Json use : type["useAs"]) read.uses.emplace_back(use.string_or());
        for (const Json member : type["members"]) add_member(read, read_property(Element(member)));
        project.classes.emplace(type["name"].string_or(), std::move(read));
    }
    if (!root.has("objectTypesFile")) return;
    const std::optional<File> types = project.file.parent().find(root.text("objectTypesFile"));
    if (!types) throw Refusal(missing_file(root.place(), "object types file", root.text("objectTypesFile")));
    read_object_types(*types, project);
}

ProjectPtr project_in(const File& folder, Loader& loader) {
    return *loader.shared<ProjectPtr>(folder.identity(), [&] -> ProjectPtr {
        for (const File& file : folder.children()) {
            if (file.extension() != ".tiled-project" || file.name().starts_with("._")) continue;
            TiledProject project{.file = file};
            if (Result<> read = attempt([&] { read_project_fields(project); }); !read) {
                project.problem = std::move(read.error());
                project.problem->severity = Severity::warning;
                project.problem->message += ", so the defaults of the project's classes are not known";
            }
            return std::make_shared<const TiledProject>(std::move(project));
        }
        return nullptr;
    });
}

}  // namespace

ProjectPtr find_project(const File& folder, Loader& loader) {
    for (File at = folder;; at = at.parent()) {
        if (ProjectPtr project = project_in(at, loader)) return project;
        if (at.is_top()) break;
    }
    for (const File& assets : loader.options().assets)
        if (ProjectPtr project = project_in(assets, loader)) return project;
    return nullptr;
}

const TiledProject::Class* find_class(const ProjectPtr& project, std::string_view name, std::string_view use) {
    if (!project) return nullptr;
    const auto found = project->classes.find(name);
    if (found == project->classes.end()) return nullptr;
    return use == "property" || std::ranges::contains(found->second.uses, use) ? &found->second : nullptr;
}

void ClassDefaults::fill(Properties& properties, std::string_view class_name, std::string_view use,
                         const Element& owner) {
    fill(properties, class_name, use, owner, 0);
}

void ClassDefaults::fill(Properties& properties, std::string_view class_name, std::string_view use,
                         const Element& owner, int depth) {
    if (!class_name.empty() && !project_) project_ = find_project(folder_, *loader_);
    if (const TiledProject::Class* found = class_name.empty() ? nullptr : find_class(*project_, class_name, use)) {
        // Every instance is a copy, and classes may hold each other, so a small file could ask for any amount.
        copied_bytes_ += found->bytes;
        if (copied_bytes_ > limits::file_bytes || depth > limits::nesting)
            refuse("too-large", owner.place(), "the defaults of the project's classes are too many to fill in");
        std::unordered_set<std::string> own;
        for (const Property& property : properties) own.insert(property.name);
        for (const Property& member : found->members)
            if (!own.contains(member.name)) properties.push_back(member);
    }
    for (Property& property : properties) {
        const auto* stored = property.value.get<Properties>();
        if (!stored || property.type.empty()) continue;
        Properties members = *stored;
        fill(members, property.type, "property", owner, depth + 1);
        property.value = std::move(members);
    }
}

}  // namespace tw::tiled
