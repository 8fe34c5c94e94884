#include "tests/support/array.hpp"

#include <cmath>

namespace waveblas::clients {
namespace {

bool same(double a, double b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace

Array::Array(waveblas_type type, const std::vector<Value>& values)
    : format_(format_of(type)), size_(std::ssize(values)), buffer_(size_ * format_.bytes()) {
    assign(values);
}

Array Array::from_bits(waveblas_type type, const std::vector<Element>& elements) {
    Array array(type, std::vector<Value>(elements.size()));
    array.write(elements);
    return array;
}

const void* Array::at(std::int64_t index) const {
    return buffer_.data() + index * format_.bytes();
}

waveblas_vector Array::vector() const {
    return waveblas_dense_vector(format_.type, data(), size_, 1);
}

waveblas_matrix Array::matrix(std::int64_t rows, std::int64_t cols) const {
    return waveblas_col_major(format_.type, data(), rows, cols, rows);
}

waveblas_scalar Array::scalar() const {
    return waveblas_device_scalar(format_.type, data());
}

waveblas_result Array::result() const {
    return waveblas_device_result(format_.type, buffer_.data());
}

void Array::assign(const std::vector<Value>& values) const {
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

testing::AssertionResult Array::holds(const std::vector<Value>& expected) const {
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

}  // namespace waveblas::clients
