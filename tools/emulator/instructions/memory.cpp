// The vector unit's loads and stores. The names of a row are those up to gfx10, and those from
// gfx11 on.
#include <cstring>

#include "core/table.hpp"
#include "instructions/addressing.hpp"

namespace waveblas::emulator {
namespace {

template <int Words>
void gather_words(Wavefront& wave, int first_register, const Addresses& addresses) {
    Register* const to = &wave.v[first_register];
    for_each_lane_in(wave.exec(), [&](int lane) {
        u32 words[Words];
        std::memcpy(words, addresses[lane], sizeof words);
        for (int word = 0; word < Words; ++word) to[word][lane] = words[word];
    });
}

template <int Words>
void scatter_words(Wavefront& wave, int first_register, const Addresses& addresses) {
    const Register* const from = &wave.v[first_register];
    for_each_lane_in(wave.exec(), [&](int lane) {
        for (int word = 0; word < Words; ++word)
            std::memcpy(addresses[lane] + 4 * word, &from[word][lane], 4);
    });
    wave.has_written = true;
}

template <int Words>
void load_words(Wavefront& wave, const Instruction& instruction) {
    gather_words<Words>(wave, instruction.result.index,
                        locate(wave, instruction, instruction.offsets[0], 4 * Words));
}

template <int Words>
void store_words(Wavefront& wave, const Instruction& instruction) {
    scatter_words<Words>(wave, instruction.sources[memory_source::data].index,
                         locate(wave, instruction, instruction.offsets[0], 4 * Words));
}

/// Finds both places first, since the result may overwrite the address.
template <int Words>
void load_pair(Wavefront& wave, const Instruction& instruction) {
    const Addresses first = locate(wave, instruction, instruction.offsets[0], 4 * Words);
    const Addresses second = locate(wave, instruction, instruction.offsets[1], 4 * Words);
    gather_words<Words>(wave, instruction.result.index, first);
    gather_words<Words>(wave, instruction.result.index + Words, second);
}

template <int Words>
void store_pair(Wavefront& wave, const Instruction& instruction) {
    for (const int item : {0, 1}) {
        scatter_words<Words>(wave, instruction.sources[memory_source::data + item].index,
                             locate(wave, instruction, instruction.offsets[item], 4 * Words));
    }
}

/// The variant is the number of bytes that a pair's offsets count in.
void bind_pair(Statement& statement, const Signature& signature, const Chip& chip,
               Instruction& instruction) {
    bind_access(statement, signature, chip, instruction);
    instruction.offsets[0] = statement.take_number("offset0") * instruction.variant;
    instruction.offsets[1] = statement.take_number("offset1") * instruction.variant;
}

template <class T>
void load_short(Wavefront& wave, const Instruction& instruction) {
    const Addresses addresses = locate(wave, instruction, instruction.offsets[0], sizeof(T));
    Register words{};
    for_each_lane_in(wave.exec(), [&](int lane) {
        T value;
        std::memcpy(&value, addresses[lane], sizeof value);
        words[lane] = static_cast<i32>(value);  // NOLINT(bugprone-signed-char-misuse)
    });
    write_register(wave, instruction.result, words, wave.exec());
}

template <class T>
void store_short(Wavefront& wave, const Instruction& instruction) {
    const Addresses addresses = locate(wave, instruction, instruction.offsets[0], sizeof(T));
    const Operand& data = instruction.sources[memory_source::data];
    for_each_lane_in(wave.exec(), [&](int lane) {
        const T value = wave.v[data.index][lane] >> data.field.first;
        std::memcpy(addresses[lane], &value, sizeof value);
    });
    wave.has_written = true;
}

/// A d16 access uses one half of its register. On gfx9, whose registers have ECC, a load clears the
/// other half.
template <bool High>
void bind_half(Statement& statement, const Signature& signature, const Chip& chip,
               Instruction& instruction) {
    bind_access(statement, signature, chip, instruction);
    instruction.result.field = instruction.sources[memory_source::data].field = Field::half(High);
    instruction.result.keeps_rest = chip.generation > 9;
}

constexpr Signature no_data = signature_of<void>();
constexpr Signature one_datum = signature_of<void, u32>();
constexpr Signature two_data = signature_of<void, u32, u32>();

void add_loads(Table& table, std::string_view space) {
    const auto add = [&](std::string_view names, Step step, Binder bind = bind_access) {
        table.add(names, {step, no_data, bind});
    };
    table.set_suffix(std::string(space) + "_load");
    add("*_ubyte *_u8", load_short<u8>);
    add("*_sbyte *_i8", load_short<i8>);
    add("*_ushort *_u16", load_short<u16>);
    add("*_sshort *_i16", load_short<i16>);
    add("*_dword *_b32", load_words<1>);
    add("*_dwordx2 *_b64", load_words<2>);
    add("*_dwordx3 *_b96", load_words<3>);
    add("*_dwordx4 *_b128", load_words<4>);
    add("*_ubyte_d16 *_d16_u8", load_short<u8>, bind_half<false>);
    add("*_sbyte_d16 *_d16_i8", load_short<i8>, bind_half<false>);
    add("*_short_d16 *_d16_b16", load_short<u16>, bind_half<false>);
    add("*_ubyte_d16_hi *_d16_hi_u8", load_short<u8>, bind_half<true>);
    add("*_sbyte_d16_hi *_d16_hi_i8", load_short<i8>, bind_half<true>);
    add("*_short_d16_hi *_d16_hi_b16", load_short<u16>, bind_half<true>);
}

void add_stores(Table& table, std::string_view space) {
    const auto add = [&](std::string_view names, Step step, Binder bind = bind_access) {
        table.add(names, {step, one_datum, bind});
    };
    table.set_suffix(std::string(space) + "_store");
    add("*_byte *_b8", store_short<u8>);
    add("*_short *_b16", store_short<u16>);
    add("*_dword *_b32", store_words<1>);
    add("*_dwordx2 *_b64", store_words<2>);
    add("*_dwordx3 *_b96", store_words<3>);
    add("*_dwordx4 *_b128", store_words<4>);
    add("*_byte_d16_hi *_d16_hi_b8", store_short<u8>, bind_half<true>);
    add("*_short_d16_hi *_d16_hi_b16", store_short<u16>, bind_half<true>);
}

template <int Words>
void add_shared_words(Table& table) {
    constexpr u32 bytes = 4 * Words;
    table.set_suffix("b" + std::to_string(8 * bytes));
    table.add("ds_read_* ds_load_*", {load_words<Words>, no_data, bind_access});
    table.add("ds_write_* ds_store_*", {store_words<Words>, one_datum, bind_access});
    if constexpr (Words <= 2) {
        table.add("ds_read2_* ds_load_2addr_*", {load_pair<Words>, no_data, bind_pair, bytes});
        table.add("ds_write2_* ds_store_2addr_*", {store_pair<Words>, two_data, bind_pair, bytes});
        table.add("ds_read2st64_* ds_load_2addr_stride64_*",
                  {load_pair<Words>, no_data, bind_pair, 64 * bytes});
        table.add("ds_write2st64_* ds_store_2addr_stride64_*",
                  {store_pair<Words>, two_data, bind_pair, 64 * bytes});
    }
}

template <class T>
void add_shared_shorts(Table& table) {
    const std::string bits = std::to_string(8 * sizeof(T));
    table.set_suffix((std::is_signed_v<T> ? "i" : "u") + bits);
    table.add("ds_read_* ds_load_*", {load_short<T>, no_data, bind_access});
    table.add("ds_read_*_d16 ds_load_*_d16", {load_short<T>, no_data, bind_half<false>});
    table.add("ds_read_*_d16_hi ds_load_*_d16_hi", {load_short<T>, no_data, bind_half<true>});
    if constexpr (std::is_unsigned_v<T>) {
        table.set_suffix("b" + bits);
        table.add("ds_write_* ds_store_*", {store_short<T>, one_datum, bind_access});
        table.add("ds_write_*_d16_hi ds_store_*_d16_hi",
                  {store_short<T>, one_datum, bind_half<true>});
    }
}

}  // namespace

void add_memory(Table& table) {
    for (const char* space : {"global", "flat", "scratch"}) {
        add_loads(table, space);
        add_stores(table, space);
    }
    add_shared_words<1>(table);
    add_shared_words<2>(table);
    add_shared_words<3>(table);
    add_shared_words<4>(table);
    add_shared_shorts<u8>(table);
    add_shared_shorts<i8>(table);
    add_shared_shorts<u16>(table);
    add_shared_shorts<i16>(table);
}

}  // namespace waveblas::emulator
