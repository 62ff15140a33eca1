// A Godot 4 TileSet is checked, compared and merged, but not drawn.
#include "../format.hpp"

#include "checks.hpp"
#include "records.hpp"

namespace tw::godot {

namespace {

class TileSetDocument final : public Document {
public:
    TileSetDocument(const File& file, std::string bytes, Loader& loader)
        : Document(file, false), resource_(std::move(bytes), file.display()) {
        for (Finding& finding : check_references(resource_, file, loader)) report(std::move(finding));
    }

    std::string kind() const override { return "Godot tileset"; }
    Findings own_check() const override { return check_terrains(resource_); }

    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        std::vector<FieldSpec> fields = Document::fields_of(draft, address);
        for (FieldSpec& field : fields)
            field.is_read_only = field.is_read_only || address.is_root() || field.name == "type";
        return fields;
    }

    std::optional<FieldSpec> new_field(const Draft& draft, const Address& address,
                                       const Property& wanted) const override {
        const std::string_view kind = draft.at(address).kind().name;
        const bool is_key =
            wanted.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_/") == std::string::npos;
        if (!is_key || !wanted.type.empty() || address.is_root() || kind == "ext_resource") return std::nullopt;
        return FieldSpec{.name = wanted.name};
    }

    Result<std::string> with_paths_changed(const EncodedFile& encoded, const PathChange& change) const override {
        return attempt([&] {
            const Resource resource(encoded.bytes, encoded.file.display());
            Draft draft(*this, to_records(resource));
            const Record before = draft.at({});
            for (const Record& section : before.children())
                if (section.kind().name == "ext_resource" && section.field("path"))
                    draft.set(Address{} / section, "path", change(section.text("path")));
            return encoded_text(resource, pair_by_origin(before, draft.at({})));
        });
    }

private:
    static std::string encoded_text(const Resource& resource, const Revision& revision) {
        return encode_text({revised_text(resource, revision), resource.text().encoding});
    }

    Record read_records() const override { return to_records(resource_); }
    std::vector<EncodedFile> write(const Revision& revision) const override {
        return {{file(), encoded_text(resource_, revision)}};
    }

    Resource resource_;
};

Recognised recognise(const Probe& probe) {
    const std::string_view header = trim(probe.start.substr(0, probe.start.find(']')));
    const auto says = [&](std::string_view words) { return header.contains(words); };
    // Godot 3's tilesets are quite different, and have format 2.
    const bool is_tileset = says("[gd_resource") && says("\"TileSet\"") && !says("format=2");
    return probe.extension == ".tres" && is_tileset ? Recognised::companion : Recognised::no;
}

DocumentPtr open(const File& file, std::string bytes, Loader& loader) {
    return std::make_unique<TileSetDocument>(file, std::move(bytes), loader);
}

}  // namespace

}  // namespace tw::godot

tw::Format tw::godot_format() { return {godot::recognise, godot::open}; }
