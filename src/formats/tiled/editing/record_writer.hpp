// Writing what has changed in a file's records into its text.
#pragma once

#include <tilewright/world/revision.hpp>

#include "../cell_writer.hpp"
#include "element_edit.hpp"

namespace tw::tiled {

/// The revision starts from the records of `source`.
std::string write_records(const SourceFile& source, const Revision& revision);

/// Changes only the numbers that differ, unless the two plans do. `layer` is still to be applied.
void save_cells(ElementEdit& layer, const LayerData& data, const Numbers& before, const CellPlan& plan_before,
                const Numbers& now, const CellPlan& plan);

[[noreturn]] void refuse_edit(const Place& place, std::string_view what);

}  // namespace tw::tiled
