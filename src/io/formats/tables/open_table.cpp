#include "io/formats/tables/open_table.hpp"

#include "io/formats/tables/matrix.hpp"
#include "io/formats/tables/point_table.hpp"

namespace relievo {

std::unique_ptr<Raster> open_table(const InputFile& file, const DemImport& import) {
    const TableSample sample = TableSample::of(file.path());
    if (sample.support < 3) {
        return nullptr;
    }
    if (import.table ? import.table == TableKind::Matrix
                     : import.columns.empty() && !names_axes(sample) && looks_like_matrix(sample)) {
        return open_matrix(file.path(), sample, import);
    }
    return std::make_unique<PointTable>(file.path(), find_table_layout(file.path(), sample, import.columns),
                                        import);
}

} // namespace relievo
