// Making a JSON text say what a Value does, with as few changes as will do. What is new is laid out like the rest:
// on one line, or indented with short lists and groups kept on one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json_splice.hpp"

namespace tw {

/// The `Property::type` of a list of texts that are already JSON. Each goes on a line of its own.
inline constexpr std::string_view json_lines = "lines";

struct JsonLayout {
    std::string_view line_end = "\n";  ///< Empty if the whole text is one line.
    std::string_view indent = "\t";

    /// Borrows from the text.
    static JsonLayout of(const JsonFile& file);
    bool is_one_line() const { return line_end.empty(); }
    /// For a value that starts on a line with that margin.
    std::string spell(const Value& value, std::string_view margin = {}) const;
    std::string spell_lines(const std::vector<std::string>& lines, std::string_view margin) const;
};

class JsonPatcher {
public:
    explicit JsonPatcher(const JsonFile& file)
        : file_(&file), layout_(JsonLayout::of(file)), splicer_(file.text().utf8) {}

    const JsonLayout& layout() const { return layout_; }
    Splicer& splicer() { return splicer_; }
    /// The white space that starts the value's first line.
    std::string_view margin_of(Json value) const;
    /// For a new item of the array.
    std::string spell_item(Json array, const Value& item) const;

    /// Writes only where `after` differs from `before`, which is what `source` was taken to say. So what the source
    /// has beyond that, or spells another way, stays. Call it after any other changes inside `source`.
    void patch(Json source, const Value& before, const Value& after);
    void patch_members(Json object, const Properties& before, const Properties& after);
    /// Like `set_items`, but an array that had too few items to show its layout gets one to a line.
    void set_lines(Json array, const std::vector<std::string>& items);

    /// In the file's own encoding.
    std::string bytes() const { return encode_text({splicer_.result(), file_->text().encoding}); }

private:
    const JsonFile* file_;
    JsonLayout layout_;
    Splicer splicer_;
};

}  // namespace tw
