// The kinds of file in this family. Each function throws a Refusal for what it cannot read.
#pragma once

#include <string>

#include <tilewright/formats/loader.hpp>

#include "../format.hpp"
#include "assets.hpp"
#include "stock.hpp"

namespace tw::celeste {

DocumentPtr open_map(const File& file, std::string_view bytes, Loader& loader);
DocumentPtr open_grid(const File& file, std::string bytes, Loader& loader);
DocumentPtr open_rules(const File& file, std::string bytes, Loader& loader);
DocumentPtr open_animations(const File& file, std::string bytes, Loader& loader);
DocumentPtr open_manifest(const File& file, std::string bytes);
DocumentPtr open_decal_registry(const File& file, std::string bytes);
/// As `Format::blank`.
std::vector<EncodedFile> blank_map(const BlankMap& wanted, Loader& loader);

/// With no map to say so, a rule file's name is all that tells which depth it is for...
Depth depth_by_name(const File& rules);
/// ...and its animations are those of the nearest file that is named for them.
std::optional<File> animations_near(const File& rules, Assets& assets);

class CelesteDocument : public Document {
public:
protected:
    using Document::Document;

    void take_over(Assets& assets);
};

}  // namespace tw::celeste
