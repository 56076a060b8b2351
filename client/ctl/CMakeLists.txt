add_executable(herdctl main.c backup.c checkup_line.c checkup_server.c doctor.c folder_copy.c snapshot.c
               download.c export.c lines.c remote.c run.c send.c state.c
               sweep.c terrain.c verify.c watch.c)
target_link_libraries(herdctl PRIVATE herd_core herd_lab herd_store PkgConfig::openssl)
