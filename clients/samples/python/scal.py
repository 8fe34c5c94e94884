"""Scale a NumPy or CuPy array in place, by calling waveblas through ctypes."""

import argparse
import ctypes
import importlib
import sys
from ctypes import c_char_p, c_double, c_int64, c_void_p

F64 = 7  # WAVEBLAS_F64


# The library's constructors fill in the structs, so a binding needs only their sizes.
class Scalar(ctypes.Structure):
    _fields_ = (("words", c_int64 * 7),)


class Vector(ctypes.Structure):
    _fields_ = (("words", c_int64 * 10),)


def scale_an_array(library: str, module: str) -> None:
    waveblas = ctypes.CDLL(library)
    waveblas.waveblas_backend.restype = c_char_p
    waveblas.waveblas_last_error.restype = c_char_p
    waveblas.waveblas_real.restype = Scalar
    waveblas.waveblas_dense_vector.restype = Vector

    # The library cannot tell whose memory an address is in, and the wrong kind would crash it.
    backend = waveblas.waveblas_backend().decode()
    needed = "numpy" if backend == "host" else "cupy"
    if module != needed:
        sys.exit(f"{library} is the {backend} build, which needs {needed} arrays, not {module}")

    handle = c_void_p()
    if waveblas.waveblas_create(ctypes.byref(handle)):
        sys.exit(waveblas.waveblas_last_error(None).decode())

    x = importlib.import_module(module).array([1.0, 2.0, 3.0], dtype="float64")
    address = x.ctypes.data if module == "numpy" else x.data.ptr
    view = waveblas.waveblas_dense_vector(F64, c_void_p(address), c_int64(x.size), c_int64(1))
    if waveblas.waveblas_scal(handle, waveblas.waveblas_real(c_double(2.5)), view):
        sys.exit(waveblas.waveblas_last_error(handle).decode())
    # CuPy and a new handle both use the null stream, so this waits for the result.
    print(x.tolist())
    waveblas.waveblas_destroy(handle)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the path of libwaveblas.so")
    parser.add_argument("module", choices=["numpy", "cupy"], help="cupy for a GPU build")
    arguments = parser.parse_args()
    try:
        scale_an_array(arguments.library, arguments.module)
    except (AttributeError, ImportError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")
