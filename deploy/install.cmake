# The files that depend on the prefix, which `cmake --install --prefix` may give after the build.
cmake_policy(VERSION 3.22)

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
set(bindir "${prefix}/bin")
set(sysconfdir "${prefix}/etc")
if(prefix STREQUAL "/usr" OR prefix STREQUAL "/usr/local")
    set(sysconfdir /etc)
endif()

file(READ "${CMAKE_CURRENT_LIST_DIR}/systemd/sandbox.conf" sandbox)
foreach(unit herdd.service herdd-backup.service)
    set(path "${prefix}/lib/systemd/system/${unit}")
    message(STATUS "Installing: $ENV{DESTDIR}${path}")
    configure_file("${CMAKE_CURRENT_LIST_DIR}/systemd/${unit}.in" "$ENV{DESTDIR}${path}" @ONLY
                   NO_SOURCE_PERMISSIONS)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${path}")
endforeach()

# An administrator's settings are never replaced.
if(NOT EXISTS "$ENV{DESTDIR}${sysconfdir}/herdsim/herdd.conf")
    file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/herdd.conf" DESTINATION "${sysconfdir}/herdsim")
endif()
