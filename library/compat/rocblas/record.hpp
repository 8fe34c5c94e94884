#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocblas/arguments.hpp"

namespace waveblas::compat::rocblas {

struct Call;

const char* atomics_name(rocblas_atomics_mode mode);

/// One call as the trace, bench and profile logs spell it. It is given the arguments in order, and
/// each kind of argument knows its form in every log.
class Record {
public:
    explicit Record(const Call& call);

    void add(const std::string& name, int64_t size);
    void add(const std::string& name, rocblas_operation operation);
    void add(const std::string& name, rocblas_side side);
    void add(const std::string& name, rocblas_fill uplo);
    void add(const std::string& name, rocblas_diagonal diag);
    void add(const std::string& name, Scalar scalar);
    void add(const std::string& name, Vector x);
    void add(const std::string& name, Matrix a);
    void add(const std::string& name, Packed a);
    void add(const std::string& name, Blocks blocks);
    void add(const std::string& name, Result result);
    void add(const std::string& name, Positions positions);
    void add(const std::string& name, Batch batch);
    void add(const std::string& name, Execution execution);
    void add(const std::string& name, rocblas_gemm_algo algo);
    void add(const std::string& name, rocblas_geam_ex_operation operation);
    void add(const std::string& name, int32_t solution_index);
    void add(const std::string& name, uint32_t gemm_flags);

    void write() const;

private:
    struct TypeFlag {
        std::string key;
        rocblas_datatype type;
    };

    void add_field(const std::string& text);
    void add_flag(const std::string& flag, const std::string& text);
    void add_key(const std::string& key, const std::string& text);
    void add_letter(const std::string& flag, const std::string& key, char letter);
    void add_everywhere(const std::string& key, int64_t value);
    void add_number(const std::string& name, Scalar scalar);
    void add_type(const std::string& key, rocblas_datatype type);
    void add_operand_type(rocblas_datatype type);
    void add_operand(const std::string& name, const void* data, rocblas_datatype type,
                     const char* step_prefix, int64_t step, int64_t stride);
    [[nodiscard]] std::string trailing_types() const;

    const Call& call_;
    std::string trace_;
    std::string bench_;
    std::string profile_;
    /// What a replay needs and upstream's logs lack, as flags and as keys.
    std::string more_flags_;
    std::string more_keys_;
    const void* latest_matrix_ = nullptr;
    bool is_in_place_ = false;  ///< The latest matrix is the one before it.
    std::vector<TypeFlag> types_;
    std::optional<int64_t> late_batch_count_;
    bool traceable_ = true;
    bool replayable_ = true;
};

}  // namespace waveblas::compat::rocblas
