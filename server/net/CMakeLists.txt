herd_library(net
    SOURCES admission.c deliver.c guard.c member.c options.c pending.c receive.c relay.c
            room_handles.c send.c server.c tls.c
    USES herd_experiments herd_stream PkgConfig::lws PkgConfig::openssl PkgConfig::uv
    PRIVATE PkgConfig::inih PkgConfig::sodium)
