"""The check of coverage finds every kernel, and nothing else, and names those that never ran."""

import tempfile
import unittest
from pathlib import Path

from check_kernel_coverage import built_kernels, complaints, kernel_names, launched_addresses

SOURCE = """
template <class T>
__global__ BOUNDS(threads, sizeof(T) == 4 ? 2 : 1) void fill(
    T* x) {}
__global__ void count(int* x);
__device__ void helper(int* x) {}
"""
SYMBOLS = """\
10 t void waveblas::(anonymous namespace)::fill<waveblas::Pack<float> >(waveblas::Pack<float>*)
20 W void waveblas::fill<int>(int*)
28 t void waveblas::fill<int>(int*) [clone .cold]
30 t waveblas::fill<int>(int*)::{lambda(int)#1}::operator()(int)
40 t waveblas::count(int*)
50 t waveblas::helper(int*)
"""


class KernelCoverageTest(unittest.TestCase):
    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)

    def test_kernels_are_the_functions_declared_global(self) -> None:
        (self.folder / "kernels.hip").write_text(SOURCE, "utf-8")
        self.assertEqual(
            built_kernels(SYMBOLS, kernel_names(self.folder)),
            {"fill<Pack<float>>": 0x10, "fill<int>": 0x20, "count": 0x40},
        )

    def test_launches_of_other_binaries_do_not_count(self) -> None:
        library = self.folder / "a library.so"
        log = self.folder / "launches.txt"
        log.write_text(f"1a {library}\n20 {self.folder}/a test\n", "utf-8")
        self.assertEqual(launched_addresses(log, library), {0x1A})

    def test_missed_and_unknown_kernels_are_named(self) -> None:
        built = {"fill<int>": 0x20, "count": 0x40}
        self.assertEqual(list(complaints(built, {0x20, 0x40})), [])
        self.assertEqual(
            list(complaints(built, {0x40, 0x50})),
            [
                "launched, but not recognised as a kernel: the function at 0x50",
                "never launched: fill<int>",
            ],
        )


if __name__ == "__main__":
    unittest.main()
