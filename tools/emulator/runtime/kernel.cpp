#include "runtime/kernel.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

using Index = std::array<u32, 3>;

u64 volume(dim3 extent) {
    return u64{extent.x} * extent.y * extent.z;
}

Index index_of(u64 number, dim3 extent) {
    const u64 line = number / extent.x;
    return {static_cast<u32>(number % extent.x), static_cast<u32>(line % extent.y),
            static_cast<u32>(line / extent.y)};
}

/// Those that are not listed serve printf, queues and partial blocks, and are 0.
u64 hidden_argument(std::string_view kind, const Launch& launch) {
    const std::pair<std::string_view, u64> values[] = {
        {"hidden_block_count_x", launch.grid.x},
        {"hidden_group_size_x", launch.block.x},
        {"hidden_block_count_y", launch.grid.y},
        {"hidden_group_size_y", launch.block.y},
        {"hidden_block_count_z", launch.grid.z},
        {"hidden_group_size_z", launch.block.z},
        {"hidden_grid_dims", 3},
        {"hidden_dynamic_lds_size", launch.shared_bytes},
    };
    for (const auto& [name, value] : values) {
        if (name == kind) return value;
    }
    return 0;
}

/// HSA's dispatch packet, where the code of older compilers looks for the launch's sizes.
using Packet = std::array<u32, 16>;

Packet packet_of(const Launch& launch, const Grid& grid) {
    const dim3 blocks = launch.grid;
    const dim3 threads = launch.block;
    return {join_halves(0, 3),
            join_halves(threads.x, threads.y),
            threads.z,
            blocks.x * threads.x,
            blocks.y * threads.y,
            blocks.z * threads.z,
            grid.scratch_bytes,
            grid.shared_bytes};
}

/// The first scalar registers. Each of the descriptor's first properties asks for a few.
std::vector<u32> user_sgprs(const KernelDescriptor& descriptor, const Packet& packet,
                            const Launch& launch) {
    const std::pair<int, const void*> requests[] = {
        {4, nullptr},  // A buffer for scratch memory
        {2, packet.data()},
        {2, nullptr},  // The queue
        {2, launch.arguments.data()},
        {2, nullptr},  // The dispatch's number
        {2, nullptr},  // Flat scratch memory
        {1, nullptr},  // Its size
    };
    std::vector<u32> words;
    for (int bit = 0; const auto& [count, pointer] : requests) {
        if ((descriptor.properties >> bit++ & 1) == 0) continue;
        u64 rest = reinterpret_cast<uintptr_t>(pointer);
        for (int word = 0; word < count; ++word, rest >>= 32) words.push_back(rest);
    }
    return words;
}

void set_block_index(Wavefront& wave, const KernelDescriptor& descriptor, Index index,
                     int wavefront) {
    if (wave.program->chip().generation >= 12) {
        wave.s[sgpr::ttmp + 7] = join_halves(index[1], index[2]);
        wave.s[sgpr::ttmp + 8] = wavefront << 25;
        wave.s[sgpr::ttmp + 9] = index[0];
        return;
    }
    u32 next = bit_field(descriptor.resources, 1, 5);  // The number of user SGPRs.
    for (int axis = 0; axis < 3; ++axis) {
        if (bit_field(descriptor.resources, 7 + axis, 1) != 0) wave.s[next++] = index[axis];
    }
}

/// The first vector registers of each wavefront of a block.
std::vector<std::array<Register, 3>> thread_indices(dim3 block, const Chip& chip) {
    const int lanes = chip.lanes();
    std::vector<std::array<Register, 3>> registers((volume(block) + lanes - 1) / lanes);
    for (u32 thread = 0; thread < volume(block); ++thread) {
        Index index = index_of(thread, block);
        if (chip.packs_thread_indices()) index[0] |= index[1] << 10 | index[2] << 20;
        for (int axis = 0; axis < 3; ++axis)
            registers[thread / lanes][axis][thread % lanes] = index[axis];
    }
    return registers;
}

}  // namespace

Kernel::Kernel(const KernelImage& image, Program program)
    : image_(image), program_(std::move(program)) {
    const KernelDescriptor& descriptor = image.descriptor;
    const int lanes = bit_field(descriptor.properties, 10, 1) != 0 ? 32 : 64;
    if (lanes != program_.chip().lanes()) throw Fault("the emulator lacks wave64 on RDNA");
    if (descriptor.preloaded_arguments != 0) throw Fault("the emulator lacks preloaded arguments");
    if (descriptor.argument_bytes > sizeof(Launch::arguments))
        throw Fault("the arguments are too large");
}

void Kernel::set_arguments(Launch& launch, void* const* values) const {
    for (const auto& [kind, offset, size] : image_.arguments) {
        const bool is_hidden = kind.starts_with("hidden_");
        const u64 hidden = is_hidden ? hidden_argument(kind, launch) : 0;
        std::memcpy(&launch.arguments[offset], is_hidden ? &hidden : *values++, size);
    }
}

void Kernel::check(const Launch& launch) const {
    const auto [grid, block] = std::pair(launch.grid, launch.block);
    if (volume(block) == 0 || volume(block) > image_.most_threads)
        throw Fault("the block is empty, or past the kernel's launch bounds");
    const u64 longest_axis =
        std::max({u64{grid.x} * block.x, u64{grid.y} * block.y, u64{grid.z} * block.z});
    if (volume(grid) == 0 || longest_axis > UINT32_MAX)
        throw Fault("the grid is empty or too large");
    if (image_.descriptor.shared_bytes + launch.shared_bytes > program_.chip().shared_bytes())
        throw Fault("the block needs too much shared memory");
}

void Kernel::run(const Launch& launch, Scheduler& scheduler, int processors) const {
    check(launch);
    const KernelDescriptor& descriptor = image_.descriptor;
    const auto indices = thread_indices(launch.block, program_.chip());
    const int index_registers = program_.chip().packs_thread_indices() ? 1 : 3;

    Grid grid;
    grid.blocks = volume(launch.grid);
    grid.wavefronts = indices.size();
    grid.shared_bytes = descriptor.shared_bytes + launch.shared_bytes;
    grid.scratch_bytes = descriptor.scratch_bytes;
    grid.resident_blocks = processors;
    const Packet packet = packet_of(launch, grid);
    const std::vector<u32> first_sgprs = user_sgprs(descriptor, packet, launch);
    grid.prepare = [&](Wavefront& wave, u64 block, int wavefront) {
        std::ranges::copy(first_sgprs, wave.s.begin());
        set_block_index(wave, descriptor, index_of(block, launch.grid), wavefront);
        std::copy_n(indices[wavefront].begin(), index_registers, wave.v.begin());
        wave.set_mask(sgpr::exec, ones(volume(launch.block) - wavefront * wave.lanes));
    };
    scheduler.run(program_, grid);
}

}  // namespace waveblas::emulator
