herd_library(common
    SOURCES bytes.c error.c file.c flags.c log.c maths.c memory.c obstacles.c policy.c pool.c settings.c species.c
            text.c typed.c words.c
    USES m Threads::Threads)
