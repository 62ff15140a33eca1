// The files that serve maps, opened by themselves.
#include <fmt/format.h>

#include "../text/splice.hpp"
#include "checks.hpp"
#include "documents.hpp"
#include "manifest.hpp"
#include "xml_document.hpp"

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

class RuleDocument final : public XmlDocument {
public:
    RuleDocument(const File& source, std::string text, Loader& opener)
        : XmlDocument(source, std::move(text), kinds::tileset),
          rules_(std::make_shared<const RuleFile>(require(parse_rule_file(bytes(), source.display())))) {
        Assets assets(source, opener);
        assets.findings = rules_->errors;
        map().grid = tile_grid;
        for (const TilesetRules& tileset : rules_->tilesets) {
            sheets_.push_back(sheet_for(tileset, {rules_, source}, depth_by_name(source), assets));
            add_bounded_tileset(map(), Tileset::cut(to_utf8(tileset.id), sheets_.back(), tile_grid.cell));
        }
        take_over(assets);
    }

    std::string kind() const override { return "Celeste rule file"; }
    Findings own_check() const override { return check_rules(*rules_, sheets_); }

    Properties own_facts() const override {
        List tilesets;
        for (const TilesetRules& tileset : rules_->tilesets) tilesets.emplace_back(describe_tileset(tileset));
        return {{"tilesets", std::move(tilesets)}};
    }

private:
    Findings errors_in(std::string text) const override {
        return require(parse_rule_file(std::move(text), file().display())).errors;
    }

    std::shared_ptr<const RuleFile> rules_;
    std::vector<SheetPtr> sheets_;
};

class AnimationDocument final : public XmlDocument {
public:
    AnimationDocument(const File& source, std::string text, Loader& opener)
        : XmlDocument(source, std::move(text), kinds::sprite),
          animations_(parse_animation_file(bytes(), source.display())) {
        Assets assets(source, opener);
        assets.findings = animations_.errors;
        for (const AnimatedSprite& sprite : animations_.sprites) frames_.push_back(assets.frames(sprite.path).size());
        take_over(assets);
    }

    std::string kind() const override { return "Celeste animation file"; }

    Properties own_facts() const override {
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

    Findings own_check() const override {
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
    Findings errors_in(std::string text) const override {
        return parse_animation_file(std::move(text), file().display()).errors;
    }

    AnimationFile animations_;
    std::vector<std::size_t> frames_;
};

class RegistryDocument final : public XmlDocument {
public:
    RegistryDocument(const File& source, std::string text)
        : XmlDocument(source, std::move(text), kinds::decal_entry), registry_(bytes(), source.display()) {}

    std::string kind() const override { return "Celeste decal registry"; }
    Properties own_facts() const override { return {{"entries", registry_.size()}}; }
    Findings own_check() const override { return registry_.mistakes(); }

private:
    Findings errors_in(std::string text) const override {
        return DecalRegistry(std::move(text), file().display()).mistakes();
    }

    DecalRegistry registry_;
};

constexpr Kind manifest_kind{.name = "manifest"};

/// Its one field is its text, which merges line by line.
class ManifestDocument final : public CelesteDocument {
public:
    ManifestDocument(const File& source, std::string bytes)
        : CelesteDocument(source, false),
          text_(require(decode_text(bytes, source.display()))),
          manifest_(parse_manifest(std::move(bytes), source.display())) {
        for (const Finding& error : manifest_.errors) report(error);
    }

    std::string kind() const override { return "Everest manifest"; }
    Properties own_facts() const override {
        return {{"mods", List(manifest_.names.begin(), manifest_.names.end())},
                {"dependencies", List(manifest_.dependencies.begin(), manifest_.dependencies.end())}};
    }

private:
    Record read_records() const override { return Record(manifest_kind, {{"text", with_line_ends(text_.utf8, "\n")}}); }
    std::vector<EncodedFile> write(const Revision& revision) const override {
        if (!revision.is_changed) return {{file(), encode_text(text_)}};
        const std::string text = with_line_ends(revision.after->text("text"), Splicer(text_.utf8).line_end());
        return {{file(), encode_text({text, text_.encoding})}};
    }

    Text text_;
    Manifest manifest_;
};

}  // namespace

DocumentPtr open_manifest(const File& file, std::string bytes) {
    return std::make_unique<ManifestDocument>(file, std::move(bytes));
}

DocumentPtr open_decal_registry(const File& file, std::string bytes) {
    return std::make_unique<RegistryDocument>(file, std::move(bytes));
}

DocumentPtr open_rules(const File& file, std::string bytes, Loader& loader) {
    return std::make_unique<RuleDocument>(file, std::move(bytes), loader);
}

DocumentPtr open_animations(const File& file, std::string bytes, Loader& loader) {
    return std::make_unique<AnimationDocument>(file, std::move(bytes), loader);
}

}  // namespace tw::celeste
