# What `cmake --install` installs, as the components "server" and "desktop".

# herd_manual(PROGRAM SECTION COMPONENT) installs a program and its manual page.
function(herd_manual program section component)
    set(page ${program}.${section})
    add_custom_command(OUTPUT ${page}
        COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/man/manual.mjs $<TARGET_FILE:${program}>
                ${CMAKE_CURRENT_SOURCE_DIR}/man/${page} ${page}
        DEPENDS ${program} man/manual.mjs man/${page})
    add_custom_target(${program}_manual ALL DEPENDS ${page})
    install(TARGETS ${program} COMPONENT ${component})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${page} DESTINATION share/man/man${section}
            COMPONENT ${component})
endfunction()

function(herd_copyright component package)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${component}.copyright)
    add_custom_command(OUTPUT ${file}
        COMMAND ${NODE} deploy/copyright.mjs ${component} ${file}
        DEPENDS copyright.mjs ../LICENSE ../package-lock.json
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    add_custom_target(${component}_copyright ALL DEPENDS ${file})
    install(FILES ${file} DESTINATION share/doc/${package} RENAME copyright COMPONENT ${component})
endfunction()

herd_manual(herdd 8 server)
herd_manual(herdctl 1 server)
herd_copyright(server herdsim-server)
install(DIRECTORY ../docs/ DESTINATION share/doc/herdsim-server COMPONENT server)
install(FILES nginx.conf herdd.conf DESTINATION share/doc/herdsim-server/examples COMPONENT server)
install(DIRECTORY ../client/python/ DESTINATION share/doc/herdsim-server/examples
        USE_SOURCE_PERMISSIONS COMPONENT server
        FILES_MATCHING PATTERN *.py PATTERN *.toml PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE
        PATTERN *.egg-info EXCLUDE)
install(DIRECTORY ../assets/lessons ../assets/languages DESTINATION share/herdsim COMPONENT server
        PATTERN *.mjs EXCLUDE)
install(FILES systemd/herdd-backup.timer DESTINATION lib/systemd/system COMPONENT server)
install(FILES systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME herdsim.conf COMPONENT server)
install(SCRIPT install.cmake COMPONENT server)

if(HERD_DESKTOP)
    herd_manual(herdsim 1 desktop)
    herd_copyright(desktop herdsim)
    install(FILES herdsim.desktop DESTINATION share/applications COMPONENT desktop)
    install(FILES ../assets/art/tools/logo.svg DESTINATION share/icons/hicolor/scalable/apps
            RENAME herdsim.svg COMPONENT desktop)
endif()
