herd_library(common
    SOURCES animals.c builtins.c bytes.c child.c disease.c error.c features.c file.c flags.c genes.c log.c looks.c
            maths.c memory.c obstacles.c policy.c pool.c settings.c sorted_list.c species.c text.c
            typed.c upkeep.c words.c
    USES m Threads::Threads
    PRIVATE PkgConfig::jansson)

set(species ${PROJECT_SOURCE_DIR}/assets/species)
file(GLOB species_files CONFIGURE_DEPENDS ${species}/*.json)
herd_embed(herd_common species_files ${species} ${species_files})
