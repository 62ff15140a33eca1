// The files that serve maps, opened by themselves.
#include <fmt/format.h>

#include "checks.hpp"
#include "documents.hpp"
#include "manifest.hpp"

namespace tw::celeste {

namespace {

Properties describe_tileset(const TilesetRules& tileset) {
    Properties fields{{"id", to_utf8(tileset.id)}, {"path", tileset.path}, {"line", tileset.line}};
    if (tileset.copy) set(fields, "copy", to_utf8(*tileset.copy));
    for (const auto& [name, text] : {std::pair{"ignores", &tileset.ignores},
                                     {"ignore_exceptions", &tileset.ignore_exceptions},
                                     {"debris", &tileset.debris}})
        if (!text->empty()) set(fields, name, *text);
    if (const Size scan = tileset.terrain.scan; scan != Size{3, 3}) set(fields, "scan", List{scan.width, scan.height});
    set(fields, "sound", tileset.sound);
    set(fields, "rules", tileset.terrain.rules.size());
    return fields;
}

class RuleDocument final : public CelesteDocument {
public:
    RuleDocument(const File& source, std::string bytes, Loader& loader)
        : CelesteDocument(source, false),
          rules_(std::make_shared<const RuleFile>(require(parse_rule_file(std::move(bytes), source.display())))) {
        Assets assets(source, loader);
        assets.findings = rules_->errors;
        map().grid = tile_grid;
        for (const TilesetRules& tileset : rules_->tilesets) {
            sheets_.push_back(sheet_for(tileset, {rules_, source}, depth_by_name(source), assets));
            add_bounded_tileset(map(), Tileset::cut(to_utf8(tileset.id), sheets_.back(), tile_grid.cell));
        }
        take_over(assets);
    }

    std::string kind() const override { return "Celeste rule file"; }
    Findings check() const override { return check_rules(*rules_, sheets_); }

    Properties facts() const override {
        List tilesets;
        for (const TilesetRules& tileset : rules_->tilesets) tilesets.emplace_back(describe_tileset(tileset));
        return {{"tilesets", std::move(tilesets)}};
    }

    Value contents() const override {
        List tilesets;
        for (const TilesetRules& tileset : rules_->tilesets) {
            Properties fields = describe_tileset(tileset);
            std::erase_if(fields, [](const Property& field) { return field.name == "line"; });
            List sets;
            for (const SetElement& written : tileset.sets) {
                Properties entry{{"mask", written.mask}, {"tiles", tiles_text(written.tiles)}};
                if (written.sprites) set(entry, "sprites", List(written.sprites->begin(), written.sprites->end()));
                sets.emplace_back(std::move(entry));
            }
            set(fields, "sets", std::move(sets));
            tilesets.emplace_back(std::move(fields));
        }
        return Properties{{"tilesets", std::move(tilesets)}};
    }

private:
    std::shared_ptr<const RuleFile> rules_;
    std::vector<SheetPtr> sheets_;
};

class AnimationDocument final : public CelesteDocument {
public:
    AnimationDocument(const File& source, std::string bytes, Loader& loader)
        : CelesteDocument(source, false), animations_(parse_animation_file(std::move(bytes), source.display())) {
        Assets assets(source, loader);
        assets.findings = animations_.errors;
        for (const AnimatedSprite& sprite : animations_.sprites) frames_.push_back(assets.frames(sprite.path).size());
        take_over(assets);
    }

    std::string kind() const override { return "Celeste animation file"; }
    Value contents() const override { return facts(); }

    Properties facts() const override {
        List sprites;
        for (std::size_t i = 0; i < frames_.size(); ++i) {
            const AnimatedSprite& sprite = animations_.sprites[i];
            sprites.emplace_back(Properties{{"name", sprite.name},
                                            {"path", sprite.path},
                                            {"delay", sprite.delay},
                                            {"corner", List{sprite.corner.x, sprite.corner.y}},
                                            {"frames", frames_[i]}});
        }
        return {{"sprites", std::move(sprites)}};
    }

    Findings check() const override {
        std::vector<std::string> paths;
        for (std::size_t i = 0; i < frames_.size(); ++i)
            if (frames_[i] == 0) paths.push_back(animations_.sprites[i].path);
        if (paths.empty()) return {};
        return {{Severity::note,
                 "missing-stock-art",
                 {file().display()},
                 fmt::format("frames from the game or from other mods are missing: {}", listed(paths)),
                 std::string(stock_art_remedy)}};
    }

private:
    AnimationFile animations_;
    std::vector<std::size_t> frames_;
};

/// A file that is only ever checked and described.
class SettingsDocument final : public CelesteDocument {
public:
    SettingsDocument(const File& source, std::string kind, Properties facts, Findings faults)
        : CelesteDocument(source, false), kind_(std::move(kind)), facts_(std::move(facts)) {
        for (Finding& fault : faults) report(std::move(fault));
    }

    std::string kind() const override { return kind_; }
    Properties facts() const override { return facts_; }

private:
    std::string kind_;
    Properties facts_;
};

}  // namespace

DocumentPtr open_manifest(const File& file, std::string bytes) {
    Manifest manifest = parse_manifest(std::move(bytes), file.display());
    Properties facts{{"mods", List(manifest.names.begin(), manifest.names.end())},
                     {"dependencies", List(manifest.dependencies.begin(), manifest.dependencies.end())}};
    return std::make_unique<SettingsDocument>(file, "Everest manifest", std::move(facts), std::move(manifest.errors));
}

DocumentPtr open_decal_registry(const File& file, std::string bytes) {
    const DecalRegistry registry(std::move(bytes), file.display());
    return std::make_unique<SettingsDocument>(file, "Celeste decal registry", Properties{{"entries", registry.size()}},
                                              registry.mistakes());
}

DocumentPtr open_rules(const File& file, std::string bytes, Loader& loader) {
    return std::make_unique<RuleDocument>(file, std::move(bytes), loader);
}

DocumentPtr open_animations(const File& file, std::string bytes, Loader& loader) {
    return std::make_unique<AnimationDocument>(file, std::move(bytes), loader);
}

}  // namespace tw::celeste
