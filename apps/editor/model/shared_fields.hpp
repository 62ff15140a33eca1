// What the property panel shows of the chosen records.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "session.hpp"

namespace tw::editor {

struct SharedField {
    FieldSpec spec;
    std::optional<Value> value;  ///< Nothing if the records differ.
    bool is_inherited = false;   ///< None of them has it of its own.

    /// What comes before a dot in its title, if anything.
    std::string group() const {
        return spec.title().contains('.') ? spec.title().substr(0, spec.title().find('.')) : "";
    }
};

/// Those that they all have, the name and the place first.
std::vector<SharedField> shared_fields(const Draft& records, std::span<const Address> addresses);

/// Like `title_of`, but one that has nothing to go by gets its place among its like.
std::string caption_of(const Draft& records, const Address& address);

/// One step that does the same to each chosen record. `work` gives the record's address afterwards.
[[nodiscard]] Result<> change_chosen(Session& session, std::string name,
                                     const std::function<Result<Address>(Edit&, const Address&)>& work,
                                     std::string_view gesture = {});

}  // namespace tw::editor
