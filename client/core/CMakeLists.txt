herd_library(core
    SOURCES camera.c catalogue.c child.c classroom.c connection.c download.c editor.c feed.c hand.c
            http.c labels.c land.c lineage.c link.c loader.c lobby.c message.c mirror.c motion.c
            network.c notices.c playback.c presence.c recall.c rooms.c rules.c selection.c session.c
            soundtrack.c teaching.c toolbox.c tour.c wire.c
    USES herd_common herd_terrain herd_proto Threads::Threads
    PRIVATE PkgConfig::lws)
