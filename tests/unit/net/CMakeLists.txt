herd_test(addresses USES herd_net)
herd_test(send_queue SOURCES audience.c USES herd_net)
herd_test(tile_sync USES herd_net herd_core)
herd_test(refusal USES herd_net)
