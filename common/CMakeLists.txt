herd_library(common
    SOURCES bytes.c error.c file.c log.c maths.c memory.c obstacles.c pool.c settings.c species.c
            text.c words.c
    USES m Threads::Threads)
