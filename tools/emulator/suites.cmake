# The tests that scripts/emulate gives to CTest. It sets `chips`, and the folders of the `host`
# target's programs and of the `amd` target's.

set(large "Huge*:LongGrid.*:*Stress.*")
# These test the host target's own executor, name and graph ownership.
set(host_only "Executor.*:KernelFaults.*:Library.NamesItsVersionAndBackend:GraphMemory*")
set(random_calls 200)

set(first_call 0)
foreach(chip IN LISTS chips)
    add_test(${chip}-library ${host}/waveblas-test --gtest_brief=1 --gtest_filter=-${large}:${host_only})
    add_test(${chip}-compat ${host}/waveblas-compat-test --gtest_brief=1 --gtest_filter=-${large})
    add_test(${chip}-primitives ${amd}/waveblas-device-test --gtest_brief=1)
    add_test(${chip}-properties ${host}/waveblas-properties --first ${first_call} --cases ${random_calls})
    math(EXPR first_call "${first_call} + ${random_calls}")

    set_tests_properties(${chip}-library ${chip}-compat ${chip}-primitives ${chip}-properties
        PROPERTIES ENVIRONMENT WAVEBLAS_EMULATOR_CHIP=${chip})
    # These write log files under fixed names, so two chips must take turns.
    set_tests_properties(${chip}-compat PROPERTIES RESOURCE_LOCK log_files)
    # The longest start first.
    set_tests_properties(${chip}-library PROPERTIES COST 1)
endforeach()
