# README shows the whole of SOURCE in a block of C, so what a reader copies is what the tests ran.
file(READ ${README} readme)
file(READ ${SOURCE} source)
string(FIND "${readme}" "\n```c\n${source}```\n" position)
if(position EQUAL -1)
    message(FATAL_ERROR "no block of C in ${README} equals ${SOURCE}")
endif()
