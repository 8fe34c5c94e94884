#include "tests/support/array.hpp"

#include <cmath>

#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {
namespace {

bool same(double a, double b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace

Values rising(std::int64_t count, double first, double step) {
    Values values(count);
    for (std::int64_t i = 0; i < count; ++i) values[i] = first + static_cast<double>(i) * step;
    return values;
}

Array::Array(waveblas_type type, const Values& values)
    : Array(format_of(type), std::ssize(values)) {
    assign(values);
}

Array Array::from_bits(waveblas_type type, const std::vector<Element>& elements) {
    Array array(format_of(type), std::ssize(elements));
    array.write(elements);
    return array;
}

waveblas_vector Array::part(std::int64_t first, std::int64_t size, std::int64_t increment) const {
    return waveblas_dense_vector(type(), at(first), size, increment);
}

waveblas_matrix Array::block(std::int64_t first, std::int64_t rows, std::int64_t cols,
                             std::int64_t ld) const {
    return waveblas_col_major(type(), at(first), rows, cols, ld);
}

void Array::assign(const Values& values) const {
    std::vector<Element> elements(size_);
    for (std::int64_t i = 0; i < size_; ++i) elements[i] = format_.encode(values.at(i));
    write(elements);
}

void Array::write(const std::vector<Element>& elements) const {
    std::vector<std::byte> bytes(buffer_.size());
    for (std::int64_t i = 0; i < size_; ++i) format_.store(bytes.data(), i, elements[i]);
    buffer_.write(bytes);
}

std::vector<Element> Array::bits() const {
    std::vector<std::byte> bytes(buffer_.size());
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    buffer_.read(bytes);
    std::vector<Element> elements(size_);
    for (std::int64_t i = 0; i < size_; ++i) elements[i] = format_.load(bytes.data(), i);
    return elements;
}

Values Array::values() const {
    Values decoded;
    for (const Element element : bits()) decoded.push_back(format_.decode(element));
    return decoded;
}

testing::AssertionResult Array::holds(const Values& expected) const {
    if (std::ssize(expected) != size_)
        return testing::AssertionFailure() << "the size is " << size_;
    const std::vector<Element> elements = bits();
    for (std::int64_t i = 0; i < size_; ++i) {
        const Value actual = format_.decode(elements[i]);
        if (same(actual.real(), expected[i].real()) && same(actual.imag(), expected[i].imag()))
            continue;
        return testing::AssertionFailure()
               << format_.name << " element " << i << " is " << format_.describe(elements[i])
               << ", expected " << expected[i];
    }
    return testing::AssertionSuccess();
}

waveblas_sparse_vector sparse_view(std::int64_t size, const Array& indices, const Array& values,
                                   int base) {
    return waveblas_indexed_vector(values.type(), size, values.size(), indices.data(),
                                   values.data(),
                                   waveblas_indexing_of(indices.type(), indices.type(), base));
}

waveblas_sparse_matrix sparse_view(waveblas_format format, std::int64_t rows, std::int64_t cols,
                                   const Array& major, const Array& minor, const Array& values,
                                   int base) {
    return sparse_view(values.type(), rows, cols, values.size(),
                       {major.data(), minor.data(), values.data()},
                       {format, major.type(), minor.type(), base});
}

}  // namespace waveblas::clients
