herd_test(addresses USES herd_herdd)
herd_test(send_queue SOURCES audience.c USES herd_stream)
herd_test(tile_sync USES herd_stream herd_core)
herd_test(refusal USES herd_net)
