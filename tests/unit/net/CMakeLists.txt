herd_test(reach USES herd_net)
herd_test(feed SOURCES audience.c USES herd_net)
herd_test(mosaic USES herd_net herd_core)
herd_test(refusal USES herd_net)
