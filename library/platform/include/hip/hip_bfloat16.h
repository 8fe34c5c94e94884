/* HIP's older bfloat16 type. As with AMD's header, C gets only its storage. */
#pragma once

#include <hip/target/types.h>
#include <stdint.h>

#ifdef __cplusplus
#include <ostream>

struct hip_bfloat16 {
    enum truncate_t { truncate };

    uint16_t data;

    hip_bfloat16() = default;
    /* Rounds to nearest even. NaN stays NaN, here and below. */
    __host__ __device__ explicit hip_bfloat16(float value)
        : data(upper_half(value, 0x7fff + (upper_half(value, 0) & 1))) {}
    __host__ __device__ hip_bfloat16(float value, truncate_t /*tag*/)
        : data(upper_half(value, 0)) {}

    __host__ __device__ static hip_bfloat16 round_to_bfloat16(float value) {
        return hip_bfloat16(value);
    }
    __host__ __device__ static hip_bfloat16 round_to_bfloat16(float value, truncate_t tag) {
        return {value, tag};
    }

    __host__ __device__ operator float() const {
        const uint32_t bits = uint32_t{data} << 16;
        float value;
        __builtin_memcpy(&value, &bits, sizeof value);
        return value;
    }

    __host__ __device__ hip_bfloat16& operator=(float value) { return *this = hip_bfloat16(value); }
    __host__ __device__ hip_bfloat16& operator+=(float b) { return *this = float(*this) + b; }
    __host__ __device__ hip_bfloat16& operator-=(float b) { return *this = float(*this) - b; }
    __host__ __device__ hip_bfloat16& operator*=(float b) { return *this = float(*this) * b; }
    __host__ __device__ hip_bfloat16& operator/=(float b) { return *this = float(*this) / b; }
    __host__ __device__ hip_bfloat16& operator++() { return *this += 1; }
    __host__ __device__ hip_bfloat16& operator--() { return *this -= 1; }
    __host__ __device__ hip_bfloat16 operator++(int) {
        const hip_bfloat16 before = *this;
        ++*this;
        return before;
    }
    __host__ __device__ hip_bfloat16 operator--(int) {
        const hip_bfloat16 before = *this;
        --*this;
        return before;
    }

    /* Comparisons and mixed operands go through the conversion to float. */
    friend __host__ __device__ hip_bfloat16 operator-(hip_bfloat16 a) { return a *= -1; }
    friend __host__ __device__ hip_bfloat16 operator+(hip_bfloat16 a, hip_bfloat16 b) {
        return a += b;
    }
    friend __host__ __device__ hip_bfloat16 operator-(hip_bfloat16 a, hip_bfloat16 b) {
        return a -= b;
    }
    friend __host__ __device__ hip_bfloat16 operator*(hip_bfloat16 a, hip_bfloat16 b) {
        return a *= b;
    }
    friend __host__ __device__ hip_bfloat16 operator/(hip_bfloat16 a, hip_bfloat16 b) {
        return a /= b;
    }
    friend std::ostream& operator<<(std::ostream& out, hip_bfloat16 a) { return out << float(a); }

private:
    __host__ __device__ static uint16_t upper_half(float value, uint32_t bias) {
        uint32_t bits;
        __builtin_memcpy(&bits, &value, sizeof bits);
        const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
        return static_cast<uint16_t>(is_nan ? (bits >> 16) | 0x40 : (bits + bias) >> 16);
    }
};
#else
typedef struct {
    uint16_t data;
} hip_bfloat16;
#endif
