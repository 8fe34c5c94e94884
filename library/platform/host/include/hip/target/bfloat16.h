/* HIP's newer bfloat16 type. Arithmetic gives a float, which an assignment rounds. */
#pragma once

#include <hip/hip_bfloat16.h>

struct __hip_bfloat16_raw {
    unsigned short x;
};

class __hip_bfloat16 {
public:
    __hip_bfloat16() = default;
    __hip_bfloat16(__hip_bfloat16_raw raw) { number_.data = raw.x; }
    __hip_bfloat16(float value) : number_(value) {}

    operator __hip_bfloat16_raw() const { return {number_.data}; }
    operator float() const { return number_; }

    __hip_bfloat16& operator+=(float b) { return *this = number_ + b; }
    __hip_bfloat16& operator-=(float b) { return *this = number_ - b; }
    __hip_bfloat16& operator*=(float b) { return *this = number_ * b; }
    __hip_bfloat16& operator/=(float b) { return *this = number_ / b; }

private:
    hip_bfloat16 number_;
};

inline __hip_bfloat16 __float2bfloat16(float value) {
    return value;
}
inline float __bfloat162float(__hip_bfloat16 value) {
    return value;
}
